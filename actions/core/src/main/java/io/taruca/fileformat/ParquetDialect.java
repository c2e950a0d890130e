package io.taruca.fileformat;

import io.taruca.data.TableSchema;

/** The two ways in which tables want their Parquet files. */
public enum ParquetDialect {
    /** Hive 3 reads decimals only as fixed bytes, and timestamps only as INT96. */
    HIVE,

    /** Parquet's own types, and a number for each column: its {@link TableSchema#fieldIds}, or else its place from 1. */
    NUMBERED
}
