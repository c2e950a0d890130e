/**
 * Holds typed rows until they are written: in memory within the process's budget, and in a temporary file beyond it.
 */
package io.taruca.spill;
