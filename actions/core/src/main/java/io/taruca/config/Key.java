package io.taruca.config;

import java.util.Arrays;
import java.util.Optional;
import javax.annotation.Nullable;

/** Every key that is not about one column, rule or format, with its default. The manual is checked against this. */
public enum Key {
    DATABASE("database", null, Scope.TABLE),
    NAME("name", null, Scope.TABLE),
    TYPE("type", null, Scope.TABLE),
    LOCATION("location", null, Scope.TABLE),
    COLUMNS("columns", null, Scope.TABLE),
    FORMAT("format", "parquet"),
    MODE("mode", "upsert"),
    COMPRESSION("compression", "snappy"),
    TARGET_FILE_SIZE("targetFileSize", "128MB"),
    TIMESTAMP_ZONE("timestampZone", "UTC"),
    MAX_REJECTED_RATIO("maxRejectedRatio", "0.05"),
    MAX_DELETED_RATIO("maxDeletedRatio", "0.5"),
    MARKER("marker", null),
    ORDER_BY("orderBy", null, Scope.TABLE),
    DELETE_WHEN("deleteWhen", null, Scope.TABLE),
    CREATE_TABLE("createExternalTable", "true", Scope.FORWARDED),
    CREATE_DQ_TABLE("createExternalTable_DQ", "true", Scope.FORWARDED),
    CREATE_OLD_VALUE_TABLE("createExternalTable_OVT", "true", Scope.FORWARDED),

    INPUT_FORMAT("input.format", "delimited"),
    INPUT_SEPARATOR("input.separator", null),
    INPUT_QUOTE("input.quote", "\""),
    INPUT_HEADER("input.header", "true"),
    INPUT_CHARSET("input.charset", "UTF-8"),
    INPUT_NULL_VALUE("input.nullValue", null),
    INPUT_DECIMAL_SEPARATOR("input.decimalSeparator", null),
    INPUT_SKIP_LINES("input.skipLines", "0"),
    INPUT_TRAILER_LINES("input.trailerLines", "0"),
    INPUT_ROW_COUNT_PATTERN("input.rowCountPattern", null),

    INPUT_SKIP_PATTERN("input.skipPattern", null),
    INPUT_WIDTH_UNIT("input.widthUnit", null),
    INPUT_TWO_DIGIT_YEARS_FROM("input.twoDigitYearsFrom", null),
    INPUT_ESCAPE("input.escape", null),
    INPUT_QUOTED_NULL("input.quotedNull", "true"),
    INPUT_TRIM("input.trim", "false"),
    INPUT_FIELDS("input.fields", null),
    INPUT_RECORD_LENGTH("input.recordLength", null),
    INPUT_LOCALE("input.locale", null),
    INPUT_SHEET("input.sheet", null),
    INPUT_ENTRIES("input.entries", null),
    INPUT_ALLOW_EMPTY("input.allowEmpty", "false"),
    INPUT_FILTER("input.filter", null),
    INPUT_DISTINCT("input.distinct", "false"),

    ENVIRONMENT("environment", "local", Scope.FORWARDED),
    WAREHOUSE("warehouse", "./warehouse", Scope.FORWARDED),
    USING_SPARK("Using_SPARK.active", "true", Scope.FORWARDED),
    USING_SPARK_FOR_HBASE("Using_SPARK.activeForHBASE", "false", Scope.FORWARDED),
    USING_HIVE("Using_HIVE.active", "false", Scope.FORWARDED),
    USING_HIVE_FOR_HBASE("Using_HIVE.activeForHBASE", "true", Scope.FORWARDED),
    HIVE_URL("HIVE_Setting", null, Scope.FORWARDED),
    HIVE_URL_FILE("HIVE_Setting.file", null, Scope.FORWARDED),
    IMPALA_URL("IMPALA_Setting", null, Scope.FORWARDED),
    IMPALA_URL_FILE("IMPALA_Setting.file", null, Scope.FORWARDED),
    ENGINE("engine", "auto", Scope.FORWARDED),
    RETENTION("retention", "P7D", Scope.FORWARDED),
    FORCE("force", "false", Scope.FORWARDED),
    EXPECTED_COLUMN("expectedColumn", null, Scope.FORWARDED),
    EXPECTED_VALUE("expectedValue", null, Scope.FORWARDED),
    BUSINESS_DATE("businessDate", null, Scope.FORWARDED),
    FEED("feed", null, Scope.FORWARDED),
    RETRIES("retries", "3"),
    TIMEOUT("timeout", "PT5M"),
    LOCK_TIMEOUT("lockTimeout", "PT1H"),

    OOZIE_URL("oozie.url", null),
    OOZIE_NAME_NODE("oozie.nameNode", null),
    OOZIE_RESOURCE_MANAGER("oozie.resourceManager", null),
    OOZIE_DEPLOY_FOLDER("oozie.deployFolder", null),
    OOZIE_QUEUE("oozie.queue", "default"),
    OOZIE_LAUNCHER_MEMORY("oozie.launcherMemory", "2048"),
    OOZIE_JAVA_HOME("oozie.javaHome", null),
    OOZIE_SPARK_JARS("oozie.sparkJars", null),
    OOZIE_CREDENTIALS("oozie.credentials", null);

    private enum Scope {
        /** Makes no sense in a settings file. */
        TABLE,
        ANYWHERE,
        /** Also an Oozie job property. */
        FORWARDED
    }

    private final String text;
    private final @Nullable String defaultValue;
    private final Scope scope;

    Key(String text, @Nullable String defaultValue) {
        this(text, defaultValue, Scope.ANYWHERE);
    }

    Key(String text, @Nullable String defaultValue, Scope scope) {
        this.text = text;
        this.defaultValue = defaultValue;
        this.scope = scope;
    }

    public static Optional<Key> named(String text) {
        return Arrays.stream(values()).filter(key -> key.text.equals(text)).findFirst();
    }

    public Optional<String> defaultValue() {
        return Optional.ofNullable(defaultValue);
    }

    /** Whether it helps to decide if a table is registered. */
    boolean isCatalogFlag() {
        return text.contains("Using") || text.startsWith("createExternalTable");
    }

    boolean tableOnly() {
        return scope == Scope.TABLE;
    }

    /** Whether the workflows pass the job property of this name to their actions. */
    boolean forwarded() {
        return scope == Scope.FORWARDED;
    }

    @Override
    public String toString() {
        return text;
    }
}
