/**
 * Checks rows against their columns' types and rules, finds duplicates, and collects the violations for a refusal or
 * the quality table.
 */
package io.taruca.check;
