/** Turns a field's text into a typed value, exactly or not at all. */
package io.taruca.parse;
