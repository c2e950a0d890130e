package io.taruca.common;

/** YARN kills a container whose virtual memory is over 2.1 times what it asked for, unless a site turns that off. */
public final class ContainerMemory {
    /** Java would reserve 1.3 GB of addresses for these two, which count as virtual memory. Spark fills 80 MB. */
    public static final String JAVA_OPTIONS = "-XX:CompressedClassSpaceSize=128m -XX:ReservedCodeCacheSize=128m";

    private ContainerMemory() {}
}
