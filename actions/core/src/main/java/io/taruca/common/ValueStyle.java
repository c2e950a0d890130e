package io.taruca.common;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import org.immutables.value.Value;

/** The style of every generated value class: plain JDK collections, so that no Guava is needed. */
@Target(ElementType.TYPE)
@Value.Style(jdkOnly = true)
public @interface ValueStyle {}
