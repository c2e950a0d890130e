/**
 * What a table format must do ({@code TableFormat}, {@code TableOperations}), and the built-in one: Hive's folders,
 * which renames publish. Other formats are modules of their own.
 */
package io.taruca.table;
