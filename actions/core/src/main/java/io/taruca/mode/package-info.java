/**
 * What becomes of stored rows when a load is merged into them: the rows that a merge starts from, and the job that an
 * engine is given.
 */
package io.taruca.mode;
