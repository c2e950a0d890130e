/**
 * Brings a catalog's tables and partitions in line with the folders, by sending the difference. Hive's JDBC side is
 * here; Spark's is in its own module.
 */
package io.taruca.catalog;
