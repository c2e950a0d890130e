package io.taruca.definition;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Texts;
import io.taruca.common.ValueStyle;
import io.taruca.config.CatalogKind;
import io.taruca.config.Config;
import io.taruca.config.Format;
import io.taruca.data.ImmutableField;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** A table's definition, typed and checked. It is read once, by {@link DefinitionReader}, and travels to Spark's tasks as it is. */
@Value.Immutable
@ValueStyle
public abstract class TableDefinition implements Serializable {
    private static final long serialVersionUID = 1L;

    public enum Type {
        TRANSACTION,
        MASTER,
        REFERENCE;

        @Override
        public String toString() {
            return Texts.lower(name());
        }
    }

    public enum Mode {
        UPSERT("upsert"),
        FULL("full"),
        INSERT_ONLY("insertOnly"),
        UPDATE_ONLY("updateOnly"),
        SELECTIVE_UPDATE("selectiveUpdate"),
        SCD2("scd2");

        private final String text;

        Mode(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    public enum Compression {
        SNAPPY,
        GZIP,

        NONE;

        @Override
        public String toString() {
            return Texts.lower(name());
        }
    }

    public abstract String database();

    public abstract String name();

    public abstract Type type();

    public abstract Format format();

    public abstract String location();

    public abstract List<Column> columns();

    public abstract List<SqlRule> rules();

    public abstract Mode mode();

    public abstract MergeOptions merge();

    public abstract InputOptions input();

    public abstract Compression compression();

    public abstract long targetFileSize();

    public abstract ZoneId timestampZone();

    public abstract double maxRejectedRatio();

    public abstract double maxDeletedRatio();

    /** The path of its marker files, with placeholders in braces. */
    public abstract Optional<String> marker();

    /** The catalogs that are on for its format. */
    abstract Set<CatalogKind> catalogs();

    /** Those of its tables that a catalog may register. */
    abstract Set<TableRole> registered();

    /** A hash of the keys that decide which rows an input gives. It tells a rerun from a load that would now give other rows. */
    public abstract String fingerprint();

    /** The {@link Config#loadSettings} that it was read from. */
    public abstract Map<String, String> loadSettings();

    /** The columns whose bounds in each file the stored table keeps. No key gives them: a load adds them as it stages. */
    public abstract List<String> boundedColumns();

    /** The names that are marked sensitive, and are no columns. */
    public abstract Set<String> sensitiveFields();

    /** The fields whose text expressions read, each with the key of one that does. No key gives them: a load adds them as it stages. */
    public abstract Map<String, String> expressionFields();

    /** The URI of the folder that has the results of queries, each in a folder named by its place among the inputs. A load adds it as it stages. */
    public abstract Optional<String> queryResults();

    /** The load's business date. */
    public abstract Optional<String> day();

    public boolean loadsQueries() {
        return input().kind() == InputOptions.Kind.SQL;
    }

    /** As its files are read: a column with an expression is the text for that, and the other {@link #expressionFields} follow the columns. */
    @Value.Lazy
    public TableDefinition forReading() {
        return hasExpressions()
                ? ImmutableTableDefinition.copyOf(this)
                        .withColumns(ReadColumns.of(this))
                        .withExpressionFields(Collections.emptyMap())
                : this;
    }

    /** Whether Spark SQL gives a column, or picks rows. */
    public boolean hasExpressions() {
        return input().filter().isPresent()
                || merge().deleteWhen().isPresent()
                || columns().stream().anyMatch(column -> column.expression().isPresent());
    }

    public boolean hasSensitiveValues() {
        return !sensitiveFields().isEmpty() || columns().stream().anyMatch(Column::sensitive);
    }

    /** Whether the flags ask for one of its tables in {@code catalog}. */
    public boolean registers(CatalogKind catalog, TableRole role) {
        return catalogs().contains(catalog) && registered().contains(role);
    }

    /** Whether the flags ask for any table that its loads fill in {@code catalog}. */
    public boolean registers(CatalogKind catalog) {
        return registers(catalog, TableRole.MAIN)
                || (hasSideTables() && TableRole.SIDE_TABLES.stream().anyMatch(role -> registers(catalog, role)));
    }

    public String qualifiedName() {
        return database() + "." + name();
    }

    public boolean merged() {
        return type() != Type.TRANSACTION;
    }

    public List<Column> partitionColumns() {
        return columns().stream()
                .filter(column -> column.position() > 0)
                .sorted(Comparator.comparingInt(Column::position))
                .collect(toList());
    }

    /** How many folders deep the drop scope is; 0 when loads append or merge. */
    public int dropDepth() {
        return merged()
                ? 0
                : partitionColumns().stream()
                        .filter(Column::dropBeforeInsert)
                        .mapToInt(Column::position)
                        .min()
                        .orElse(0);
    }

    /** Whether a file loaded twice would double its rows. */
    public boolean appends() {
        return !inputSchema().keyed() && dropDepth() == 0;
    }

    /** The rules that a row alone decides. */
    public List<SqlRule> rowRules() {
        return rulesWithoutSession(SqlRule.Scope.ROW);
    }

    /** The rules over a whole load that need no session. */
    public List<SqlRule> loadRules() {
        return rulesWithoutSession(SqlRule.Scope.LOAD);
    }

    private List<SqlRule> rulesWithoutSession(SqlRule.Scope scope) {
        return rules().stream()
                .filter(rule -> rule.scope() == scope && !rule.needsSession())
                .collect(toList());
    }

    /** Whether its loads need Spark's jars. Only those that read other tables need a session too. */
    public boolean hasSparkSql() {
        return hasExpressions() || !rules().isEmpty() || readsOtherTables();
    }

    /** Whether its rules or its input look into Spark's catalog. */
    public boolean readsOtherTables() {
        return loadsQueries() || hasSessionRules();
    }

    public boolean hasSessionRules() {
        return columns().stream().anyMatch(column -> column.references().isPresent())
                || rules().stream().anyMatch(SqlRule::needsSession);
    }

    /** Whether its loads may write rows into {@code role}. */
    public boolean fills(TableRole role) {
        if (role == TableRole.OLD_VALUES) {
            return columns().stream().anyMatch(Column::traceOldValue);
        }
        return role == TableRole.MAIN
                || columns().stream().anyMatch(column -> column.onViolation() != Severity.ERROR)
                || rules().stream()
                        .anyMatch(rule -> rule.scope() == SqlRule.Scope.ROW && rule.onViolation() != Severity.ERROR);
    }

    public List<TableRole> filledTables() {
        return Arrays.stream(TableRole.values()).filter(this::fills).collect(toList());
    }

    public boolean hasSideTables() {
        return fills(TableRole.QUALITY) || fills(TableRole.OLD_VALUES);
    }

    /** The defined columns alone, in their order. */
    @Value.Lazy
    public TableSchema inputSchema() {
        return ImmutableTableSchema.builder()
                .format(format())
                .fields(columns().stream().map(Column::field).collect(toList()))
                .partitionedBy(partitionColumns().stream().map(Column::name).collect(toList()))
                .key(columns().stream()
                        .filter(Column::primaryKey)
                        .map(Column::name)
                        .collect(toList()))
                .merged(merged())
                .timestampZone(timestampZone().getId())
                .build();
    }

    public TableSchema schema() {
        ImmutableTableSchema.Builder schema = ImmutableTableSchema.builder().from(inputSchema());
        if (merged()) {
            String family = format().traits().defaultFamily().orElse(null);
            merge().auditFields(this)
                    .forEach(field ->
                            schema.addFields(ImmutableField.copyOf(field).withFamily(family)));
        }
        return schema.build();
    }
}
