/**
 * Keys as users write them: the table of keys, the layers of files and overrides, and the typed global settings.
 * {@code Config} collects every problem, so that one error lists them all. Its constructor and {@code PropertiesFile}
 * are public API.
 */
package io.taruca.config;
