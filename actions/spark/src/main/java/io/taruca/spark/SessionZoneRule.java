package io.taruca.spark;

import static java.util.stream.Collectors.toList;
import static scala.collection.JavaConverters.seqAsJavaList;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.WriteFiles;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import org.apache.spark.sql.execution.datasources.v2.orc.OrcScan;
import org.apache.spark.sql.hive.execution.InsertIntoHiveTable;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.DataTypes;

/**
 * Keeps the JVM's zone out of a query where that may differ from the session's. ORC gets a reader that takes the
 * session's zone, and any other use of timestamps that would take the JVM's is refused.
 */
final class SessionZoneRule extends Rule<LogicalPlan> {
    private final SparkSession session;
    private final boolean tasksHaveOurZone;

    /** {@code tasksHaveOurZone} says that the tasks' JVMs are in the zone of this one. */
    SessionZoneRule(SparkSession session, boolean tasksHaveOurZone) {
        this.session = session;
        this.tasksHaveOurZone = tasksHaveOurZone;
    }

    static boolean jvmIsIn(ZoneId zone) {
        return ZoneId.systemDefault().getRules().equals(zone.getRules());
    }

    static TarucaException refusal(String what, ZoneId zone) {
        return new TarucaException(
                ErrorCode.SPARK_UNAVAILABLE,
                "Spark would shift " + what + ", as it takes the JVM's zone for them and not timestampZone (" + zone
                        + ").",
                "Use the taruca command, or a JVM started with -Duser.timezone=" + zone + " in which Spark is local.");
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        ZoneId zone = DateTimeUtils.getZoneId(session.sessionState().conf().sessionLocalTimeZone());
        return tasksHaveOurZone && jvmIsIn(zone) ? plan : inZone(plan, plan.outputSet(), zone);
    }

    /** {@code used} are the columns that the plan above {@code plan} uses. */
    private LogicalPlan inZone(LogicalPlan plan, AttributeSet used, ZoneId zone) {
        if (plan instanceof LogicalRelation && ((LogicalRelation) plan).relation() instanceof HadoopFsRelation) {
            LogicalRelation table = (LogicalRelation) plan;
            HadoopFsRelation files = (HadoopFsRelation) table.relation();
            if (!isOrc(files.fileFormat())) {
                return plan;
            }
            for (Attribute column : timestampsIn(plan, used)) {
                if (!column.dataType().equals(DataTypes.TimestampType)) {
                    throw refusal("the timestamps nested in column " + column.name(), zone);
                }
            }
            HadoopFsRelation zoned = new HadoopFsRelation(
                    files.location(),
                    files.partitionSchema(),
                    files.dataSchema(),
                    files.bucketSpec(),
                    new ZonedOrcFormat(zone),
                    files.options(),
                    session);
            return new LogicalRelation(zoned, table.output(), table.catalogTable(), table.isStreaming());
        }
        List<Attribute> shifted = shiftedBy(plan, used);
        if (!shifted.isEmpty()) {
            throw refusal("the timestamps in column " + shifted.get(0).name(), zone);
        }
        return plan.mapChildren(child -> inZone(child, usedOf(child, plan, used), zone));
    }

    /** Spark prunes a table's columns with a projection, beneath which there is at most a filter. */
    private static AttributeSet usedOf(LogicalPlan child, LogicalPlan parent, AttributeSet usedOfParent) {
        if (parent instanceof Project) {
            return parent.references();
        }
        return parent instanceof Filter ? usedOfParent.$plus$plus(parent.references()) : child.outputSet();
    }

    private static List<Attribute> shiftedBy(LogicalPlan plan, AttributeSet used) {
        if ((plan instanceof HiveTableRelation && !isAvro(((HiveTableRelation) plan).tableMeta()))
                || (plan instanceof DataSourceV2ScanRelation
                        && ((DataSourceV2ScanRelation) plan).scan() instanceof OrcScan)) {
            return timestampsIn(plan, used);
        }
        if ((plan instanceof InsertIntoHiveTable && !isAvro(((InsertIntoHiveTable) plan).table()))
                || (plan instanceof InsertIntoHadoopFsRelationCommand
                        && isOrc(((InsertIntoHadoopFsRelationCommand) plan).fileFormat()))) {
            LogicalPlan child = plan.children().head();
            LogicalPlan rows = child instanceof WriteFiles ? child.children().head() : child;
            return timestampsIn(rows, rows.outputSet());
        }
        return Collections.emptyList();
    }

    private static List<Attribute> timestampsIn(LogicalPlan plan, AttributeSet used) {
        return seqAsJavaList(plan.output()).stream()
                .filter(column ->
                        used.contains(column) && column.dataType().existsRecursively(DataTypes.TimestampType::equals))
                .collect(toList());
    }

    private static boolean isOrc(FileFormat format) {
        return format instanceof DataSourceRegister
                && ((DataSourceRegister) format).shortName().equals("orc");
    }

    /** Hive's reader of Avro takes timestamps as instants. Its others may go through the JVM's clock. */
    private static boolean isAvro(CatalogTable table) {
        return table.storage().serde().exists(serde -> Texts.lower(serde).contains("avro"));
    }
}
