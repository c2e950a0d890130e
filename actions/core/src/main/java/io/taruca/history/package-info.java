/**
 * What a table remembers of its loads beyond their records: which files were appended, the latest days, the markers
 * that are owed, and how far each catalog has followed.
 */
package io.taruca.history;
