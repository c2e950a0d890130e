/** Guesses the definition that loads a sample. */
package io.taruca.draft;
