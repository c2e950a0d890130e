/**
 * The steps, and the entry to Taruca as a library. Public API: {@code Step} and its implementations,
 * {@code StepResult}, {@code ImmutableRequest}, and of {@code Context} the constructor, {@code loadId}, {@code record}
 * and {@code close}. Whatever a package does not call public API may change in any release.
 *
 * <p>A run has three lifetimes: {@code Services} for the process, {@code OpenTable} for the table, {@code Context} for
 * the load.
 */
package io.taruca.step;
