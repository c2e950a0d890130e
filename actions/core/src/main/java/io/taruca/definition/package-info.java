/** A table's definition, parsed once into an immutable and serializable {@code TableDefinition}. */
package io.taruca.definition;
