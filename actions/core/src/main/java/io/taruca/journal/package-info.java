/**
 * A table's {@code _taruca} folder: its files, its lock and its fence. The value classes here are stored as JSON, so
 * the names of their properties and constants are part of the journal's format. What {@code LoadRecord} and
 * {@code Counts} report is public API.
 */
package io.taruca.journal;
