package org.apache.hadoop.hive.ql.exec;

import java.util.ArrayList;
import java.util.List;
import org.apache.hive.com.esotericsoftware.kryo.Kryo;
import org.apache.hive.com.esotericsoftware.kryo.Serializer;
import org.apache.hive.com.esotericsoftware.kryo.io.Input;
import org.apache.hive.com.esotericsoftware.kryo.io.Output;

/** Stands in for Hive's class of this name, which reads a private field that the JDK lost after 8. */
class SerializationUtilities$ArrayListSubListSerializer extends Serializer<List<?>> {
    public SerializationUtilities$ArrayListSubListSerializer() {}

    @Override
    public void write(Kryo kryo, Output output, List<?> list) {
        kryo.writeClassAndObject(output, new ArrayList<>(list));
    }

    @Override
    public List<?> read(Kryo kryo, Input input, Class<List<?>> type) {
        return (List<?>) kryo.readClassAndObject(input);
    }

    @Override
    public List<?> copy(Kryo kryo, List<?> list) {
        return kryo.copy(new ArrayList<>(list));
    }
}
