/** The {@code taruca} command: one class for each command or family of commands, and their reports. */
package io.taruca.cli;
