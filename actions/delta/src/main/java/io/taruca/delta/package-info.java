/** The table format {@code delta}, without Spark. Each change is one commit in Delta's log. */
package io.taruca.delta;
