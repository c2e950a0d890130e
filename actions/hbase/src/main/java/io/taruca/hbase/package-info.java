/**
 * The table format {@code hbase}. Rows are staged as cells, and a commit puts them after saving what they replace.
 */
package io.taruca.hbase;
