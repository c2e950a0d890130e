package io.taruca.definition;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.common.Hashes;
import io.taruca.common.Texts;
import io.taruca.config.CatalogFlags;
import io.taruca.config.CatalogKind;
import io.taruca.config.ColumnKey;
import io.taruca.config.Config;
import io.taruca.config.Format;
import io.taruca.config.FormatTraits;
import io.taruca.config.JdbcServer;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.ImmutableField;
import io.taruca.data.TableRole;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a {@link TableDefinition} from its configuration, noting there whatever is wrong or contradictory. */
public final class DefinitionReader {
    public static final int MAX_COLUMNS = 4000;
    /** Stands for the load's business date. */
    public static final String DAY = "{day}";

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,117}");
    private static final String NAME_RULE = "ASCII letters, digits and underscores, beginning with a letter";

    private final Config config;
    private final TableDefinition.Type type;
    private final TableDefinition.Mode mode;
    private final Format format;
    private final FormatTraits traits;

    private final String day;
    private final ColumnSpelling spelling;

    private DefinitionReader(Settings settings) {
        this.config = settings.config();
        day = settings.day().map(LocalDate::toString).orElse(DAY);
        spelling = new ColumnSpelling(config);
        config.text(Key.TYPE);
        type = config.choice(Key.TYPE, TableDefinition.Type.TRANSACTION);
        mode = config.choice(Key.MODE, TableDefinition.Mode.UPSERT);
        format = format();
        traits = format.traits();
    }

    private Format format() {
        Format stated = Format.of(config.text(Key.FORMAT));
        if (stated.isInstalled()) {
            return stated;
        }
        config.problem(
                Key.FORMAT,
                "is " + Texts.quote(config.text(Key.FORMAT)) + ", but must be one of " + formats(any -> true, ", "));
        return Format.PARQUET;
    }

    private static String formats(Predicate<FormatTraits> wanted, String between) {
        return Format.installed().stream()
                .filter(format -> wanted.test(format.traits()))
                .map(Format::toString)
                .collect(joining(between));
    }

    public static TableDefinition read(Settings settings) {
        return new DefinitionReader(settings).table(settings);
    }

    private TableDefinition table(Settings settings) {
        String database = name(Key.DATABASE);
        String name = name(Key.NAME);
        TableDefinition table = ImmutableTableDefinition.builder()
                .database(database)
                .name(name)
                .type(type)
                .format(format)
                .location(config.stated(Key.LOCATION)
                        .orElse(settings.warehouse().replaceAll("/+$", "") + "/" + database + "/" + name))
                .columns(columns())
                .rules(config.ruleNames().stream().map(this::rule).collect(toList()))
                .mode(mode)
                .merge(MergeOptions.read(config))
                .sensitiveFields(SensitiveNames.ofFields(config))
                .input(InputOptions.read(config))
                .compression(config.choice(Key.COMPRESSION, TableDefinition.Compression.SNAPPY))
                .targetFileSize(config.size(Key.TARGET_FILE_SIZE))
                .timestampZone(settings.timestampZone())
                .maxRejectedRatio(config.ratio(Key.MAX_REJECTED_RATIO))
                .maxDeletedRatio(config.ratio(Key.MAX_DELETED_RATIO))
                .day(settings.day().map(LocalDate::toString))
                .marker(config.stated(Key.MARKER))
                .catalogs(Arrays.stream(CatalogKind.values())
                        .filter(catalog -> CatalogFlags.isOn(format, catalog, config)
                                && !format.traits()
                                        .registeredByCommit(catalog, settings)
                                        .isPresent())
                        .collect(toList()))
                .registered(Arrays.stream(TableRole.values())
                        .filter(role -> config.flag(role.createSwitch()))
                        .collect(toList()))
                .fingerprint(Hashes.of(config.rowSettings().toString().replace(DAY, day)))
                .loadSettings(config.loadSettings())
                .build();
        if (!table.columns().isEmpty()) {
            checkPartitionsAndKey(table);
        }
        format.traits().check(settings);
        table.merge().check(table, config);
        SensitiveNames.check(table, config);
        checkInput(table);
        checkFlags(table, settings);
        return table;
    }

    private String name(Key key) {
        String name = Texts.lower(config.text(key));
        refuseIf(!name.isEmpty() && !NAME.matcher(name).matches(), key, "must be " + NAME_RULE);
        return name;
    }

    private List<Column> columns() {
        config.text(Key.COLUMNS);
        List<String> names = config.columnNames();
        refuseIf(names.size() > MAX_COLUMNS, Key.COLUMNS, "lists more than the limit of " + MAX_COLUMNS);
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            refuseIf(!seen.add(name), Key.COLUMNS, "lists " + name + " twice");
            refuseIf(
                    !NAME.matcher(name).matches(),
                    Key.COLUMNS,
                    "lists " + Texts.quote(name) + ", but a name is " + NAME_RULE
                            + "; column.C.source gives the header's name");
            refuseIf(
                    type != TableDefinition.Type.TRANSACTION && name.startsWith("mdm_"),
                    Key.COLUMNS,
                    "lists " + name + ", but mdm_ names are Taruca's own");
        }
        Optional<String> expected = config.stated(Key.EXPECTED_COLUMN).map(Texts::lower);
        refuseIf(
                expected.isPresent() && !names.contains(expected.get()),
                Key.EXPECTED_COLUMN,
                "must be one of " + names);
        refuseIf(
                expected.isPresent() && !config.stated(Key.EXPECTED_VALUE).isPresent(),
                Key.EXPECTED_COLUMN,
                "needs " + Key.EXPECTED_VALUE);
        return names.stream().distinct().limit(MAX_COLUMNS).map(this::column).collect(toList());
    }

    private Column column(String name) {
        int position = config.statedNumber(ColumnKey.POSITION.of(name), 1).orElse(0);
        boolean key = flag(ColumnKey.PRIMARY_KEY, name);
        boolean expectedHere = config.stated(Key.EXPECTED_COLUMN)
                .filter(name::equalsIgnoreCase)
                .isPresent();
        ImmutableColumn.Builder builder = ImmutableColumn.builder();
        spelling.read(name, builder);
        Column column = builder.field(field(name))
                .position(position)
                .dropBeforeInsert(partitionFlag(ColumnKey.DROP_BEFORE_INSERT, name, position))
                .oneValuePerProcess(partitionFlag(ColumnKey.ONE_VALUE_PER_PROCESS, name, position))
                .primaryKey(key)
                .source(config.stated(ColumnKey.SOURCE.of(name)).orElse(name))
                .constant(config.stated(ColumnKey.VALUE.of(name)).map(text -> text.replace(DAY, day)))
                .storedAsClockTime(traits.storesClockTimes())
                .fromFileName(config.regex(ColumnKey.FROM_FILE_NAME.of(name), 1))
                .fromPath(config.regex(ColumnKey.FROM_PATH.of(name), 1))
                .expression(config.stated(ColumnKey.EXPRESSION.of(name)))
                .defaultValue(config.stated(ColumnKey.DEFAULT.of(name)))
                .sensitive(flag(ColumnKey.SENSITIVE, name))
                .renamedFrom(config.stated(ColumnKey.RENAMED_FROM.of(name)).map(Texts::lower))
                .optional(flag(ColumnKey.OPTIONAL, name) || (mode == TableDefinition.Mode.SELECTIVE_UPDATE && !key))
                .totalPattern(config.regex(ColumnKey.TOTAL_PATTERN.of(name), 1))
                .start(config.statedNumber(ColumnKey.START.of(name), 1))
                .width(config.statedNumber(ColumnKey.WIDTH.of(name), 1).orElse(0))
                .expected(config.stated(expectedHere ? Key.EXPECTED_VALUE : ColumnKey.EXPECTED.of(name)))
                .nullable(config.statedFlag(ColumnKey.NULLABLE.of(name)).orElse(position == 0 && !key))
                .min(config.stated(ColumnKey.MIN.of(name)))
                .max(config.stated(ColumnKey.MAX.of(name)))
                .minLength(config.statedNumber(ColumnKey.MIN_LENGTH.of(name), 0))
                .maxLength(config.statedNumber(ColumnKey.MAX_LENGTH.of(name), 0))
                .pattern(config.regex(ColumnKey.PATTERN.of(name), 0))
                .unique(flag(ColumnKey.UNIQUE, name))
                .references(config.parse(ColumnKey.REFERENCES.of(name), "database.table.column", text -> {
                    Config.require(text.matches("\\w+\\.\\w+\\.\\w+"));
                    return Texts.lower(text);
                }))
                .onViolation(config.choice(ColumnKey.ON_VIOLATION.of(name), Severity.ERROR))
                .traceOldValue(flag(ColumnKey.TRACE_OLD_VALUE, name))
                .build();
        checkColumn(column);
        return column;
    }

    private Field field(String name) {
        String types =
                "string, boolean, tinyint, smallint, int, bigint, float, double, decimal(p,s) with p up to 38, date, timestamp, binary,"
                        + " varchar(n) with n up to " + ColumnType.LONGEST_VARCHAR + " or char(n) with n up to "
                        + ColumnType.LONGEST_CHAR;
        Optional<String> family = config.stated(ColumnKey.FAMILY.of(name));
        refuseIf(
                family.isPresent() && !family.get().matches("\\w+"),
                ColumnKey.FAMILY.of(name),
                "must be letters, digits and underscores");
        if (family.isPresent() && !traits.defaultFamily().isPresent()) {
            config.problem(
                    ColumnKey.FAMILY.of(name),
                    "applies only to format = "
                            + formats(other -> other.defaultFamily().isPresent(), " or "));
        }
        return ImmutableField.builder()
                .name(name)
                .type(config.parse(ColumnKey.TYPE.of(name), types, ColumnType::parse)
                        .orElse(ColumnType.STRING))
                .comment(config.stated(ColumnKey.COMMENT.of(name))
                        .map(text -> text.replaceAll("\\p{Cc}+", " "))
                        .orElse(null))
                .family(traits.defaultFamily().map(family::orElse).orElse(null))
                .build();
    }

    private boolean flag(ColumnKey key, String column) {
        return config.statedFlag(key.of(column)).orElse(false);
    }

    private boolean partitionFlag(ColumnKey key, String column, int position) {
        boolean stated = config.stated(key.of(column)).isPresent();
        refuseIf(
                stated && !config.stated(ColumnKey.POSITION.of(column)).isPresent(),
                key.of(column),
                "needs " + ColumnKey.POSITION.of(column));
        refuseIf(
                !stated && position > 0 && type == TableDefinition.Type.TRANSACTION,
                key.of(column),
                "must be stated as true or false on a transaction table");
        return flag(key, column) && type == TableDefinition.Type.TRANSACTION;
    }

    private void checkColumn(Column column) {
        String name = column.name();
        long origins = Stream.of(ColumnKey.SOURCE, ColumnKey.VALUE, ColumnKey.FROM_FILE_NAME, ColumnKey.FROM_PATH)
                .filter(key -> config.stated(key.of(name)).isPresent())
                .count();
        refuseIf(origins > 1, "column." + name, "may have only one of source, value, fromFileName and fromPath");
        refuseIf(
                column.identifying() && column.nullable(),
                ColumnKey.NULLABLE.of(name),
                "cannot be true on a partition or key column");
        refuseIf(
                column.expression().isPresent() && column.constant().isPresent(),
                "column." + name,
                "may have only one of value and expression");
        refuseIf(
                column.expression().isPresent() && column.totalPattern().isPresent(),
                ColumnKey.TOTAL_PATTERN.of(name),
                "sums a field as it was sent, so its column cannot have an expression");
        spelling.check(column);
        refuseIf(
                column.identifying() && column.type().floating(),
                ColumnKey.TYPE.of(name),
                "is approximate, so it cannot be a partition or key; use decimal");
        refuseIf(
                column.position() > 0 && column.type().equals(ColumnType.TIMESTAMP),
                ColumnKey.TYPE.of(name),
                "cannot be timestamp on a partition column, which Hive and Spark spell differently; use date or string");
        refuseIf(
                column.position() > 0 && column.type().equals(ColumnType.BINARY),
                ColumnKey.TYPE.of(name),
                "cannot be binary on a partition column, as a folder's name is text; use string");
        refuseIf(
                column.minLength().orElse(0) > column.maxLength().orElse(Integer.MAX_VALUE),
                ColumnKey.MIN_LENGTH.of(name),
                "is above maxLength");
        refuseIf(
                column.traceOldValue() && type == TableDefinition.Type.TRANSACTION,
                ColumnKey.TRACE_OLD_VALUE.of(name),
                "applies only to master and reference tables");
    }

    private SqlRule rule(String name) {
        String key = SqlRule.keyOf(name);
        refuseIf(!config.stated(key).isPresent(), key, "is required");
        String severityKey = "rule." + name + ".onViolation";
        SqlRule rule = ImmutableSqlRule.of(
                name,
                config.stated(key).orElse(""),
                config.choice(severityKey, Severity.ERROR),
                config.choice("rule." + name + ".scope", SqlRule.Scope.ROW));
        refuseIf(
                rule.scope() == SqlRule.Scope.LOAD && rule.onViolation() == Severity.EXCLUDE,
                severityKey,
                "must be error or warn, as no one row breaks a rule over the load");
        return rule;
    }

    private void checkPartitionsAndKey(TableDefinition table) {
        List<Column> partitions = table.partitionColumns();
        for (int i = 0; i < partitions.size(); i++) {
            if (partitions.get(i).position() != i + 1) {
                config.problem(
                        ColumnKey.POSITION.of(partitions.get(i).name()),
                        "is " + partitions.get(i).position()
                                + ", but positions must run from 1 without gaps or repeats");
                break;
            }
        }
        int keys = table.inputSchema().key().size();
        String anyPosition = ColumnKey.POSITION.of("C");
        refuseIf(
                traits.writesRowsByKey() && !partitions.isEmpty(),
                Key.FORMAT,
                "is " + format + ", which has a key and no partitions");
        refuseIf(
                !traits.writesRowsByKey() && !table.merged() && partitions.isEmpty(),
                Key.TYPE,
                "is transaction, which needs a " + anyPosition);
        refuseIf(
                (traits.writesRowsByKey() || table.merged()) && keys == 0,
                ColumnKey.PRIMARY_KEY.of("C"),
                "is required on at least one column of this kind of table");
        refuseIf(
                !table.merged() && partitions.size() == table.columns().size(),
                Key.COLUMNS,
                "needs a column that is no partition column");
        refuseIf(
                !table.merged() && table.mode() != TableDefinition.Mode.UPSERT,
                Key.MODE,
                "applies only to master and reference tables");
    }

    private void checkInput(TableDefinition table) {
        long end = 0;
        boolean fixed = table.input().kind() == InputOptions.Kind.FIXED_WIDTH;
        for (Column column : table.columns()) {
            refuseIf(
                    fixed
                            && column.inFile()
                            && column.width() == 0
                            && !column.expression().isPresent(),
                    ColumnKey.WIDTH.of(column.name()),
                    "is required with input.format = fixedWidth");
            refuseIf(
                    !fixed && column.width() > 0, ColumnKey.WIDTH.of(column.name()), "needs input.format = fixedWidth");
            refuseIf(
                    !fixed && column.start().isPresent(),
                    ColumnKey.START.of(column.name()),
                    "needs input.format = fixedWidth");
            refuseIf(
                    column.totalPattern().isPresent()
                            && (!column.type().numeric() || column.type().floating()),
                    ColumnKey.TOTAL_PATTERN.of(column.name()),
                    "applies only to integers and decimals, whose sums are exact");
            refuseIf(
                    column.totalPattern().isPresent() && !table.input().hasControlRecords(),
                    ColumnKey.TOTAL_PATTERN.of(column.name()),
                    InputOptions.NEEDS_CONTROL_RECORDS);
            refuseIf(
                    column.optional()
                            && !column.nullable()
                            && !column.defaultValue().isPresent()
                            && !column.expression().isPresent()
                            && mode != TableDefinition.Mode.SELECTIVE_UPDATE,
                    ColumnKey.OPTIONAL.of(column.name()),
                    "cannot be true on a column that is never null and has no default");
            if (column.inFile()) {
                end = column.start().map(start -> start - 1L).orElse(end) + column.width();
                long most = table.input().recordLength().orElse(InputOptions.LONGEST_FIXED_RECORD);
                refuseIf(
                        end > most,
                        ColumnKey.WIDTH.of(column.name()),
                        "ends at " + end + ", past "
                                + (table.input().recordLength().isPresent()
                                        ? Key.INPUT_RECORD_LENGTH
                                        : "the limit of " + most));
            }
        }
        refuseIf(
                !table.columns().isEmpty() && table.columns().stream().noneMatch(Column::inFile),
                Key.COLUMNS,
                "needs a column that is read from the file");
    }

    private void checkFlags(TableDefinition table, Settings settings) {

        for (CatalogKind catalog : CatalogKind.values()) {
            traits.whyNotIn(catalog)
                    .ifPresent(reason -> refuseIf(
                            table.registers(catalog, TableRole.MAIN),
                            CatalogFlags.deciding(format, catalog, config),
                            "is true, but " + reason));
        }
        refuseIf(
                table.registers(CatalogKind.HIVE, TableRole.MAIN) && !JdbcServer.HIVE.isGiven(config),
                CatalogFlags.deciding(format, CatalogKind.HIVE, config),
                "is true, which needs " + Key.HIVE_URL + " or " + Key.HIVE_URL_FILE);
        refuseIf(
                settings.engine() == Settings.Engine.EMBEDDED && table.readsOtherTables(),
                Key.ENGINE,
                "is embedded, but queries, references and rules with a subquery or DISTINCT need a Spark session; use auto");
    }

    private void refuseIf(boolean wrong, Object key, String problem) {
        if (wrong) {
            config.problem(key, problem);
        }
    }
}
