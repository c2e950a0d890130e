/**
 * Finds input files and cuts them into records: delimited, fixed-width and JSON text, Excel sheets, and Parquet, ORC
 * and Avro. It also drafts a definition from a sample.
 */
package io.taruca.read;
