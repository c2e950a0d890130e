package io.taruca.config;

public enum CatalogKind {
    SPARK("Spark"),
    HIVE("Hive");

    private final String title;

    CatalogKind(String title) {
        this.title = title;
    }

    @Override
    public String toString() {
        return title;
    }
}
