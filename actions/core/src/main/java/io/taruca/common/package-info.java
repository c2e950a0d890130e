/**
 * Errors, logs, text and threads: what every other package uses. {@code TarucaException}, {@code ErrorCode} and
 * {@code Log} are public API.
 */
package io.taruca.common;
