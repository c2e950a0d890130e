/** The table format {@code iceberg}, without Spark. Each change is one snapshot, committed through Iceberg's own library. */
package io.taruca.iceberg;
