/**
 * Parquet, ORC and Avro as data files: a writer for each, the values that it cannot hold, and what a stored file says
 * of itself. Nothing here knows how files become a table.
 */
package io.taruca.fileformat;
