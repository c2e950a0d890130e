/** Stored data as values: schemas, column types, rows and the spelling of partition folders. */
package io.taruca.data;
