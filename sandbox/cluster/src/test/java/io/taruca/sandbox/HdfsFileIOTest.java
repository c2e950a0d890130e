package io.taruca.sandbox;

import io.taruca.io.Location;
import io.taruca.testing.FileIOContract;
import java.io.IOException;

class HdfsFileIOTest extends FileIOContract {
    @Override
    protected Location newFolder() throws IOException {
        return Cluster.hdfs("/contract/" + dir.getFileName());
    }
}
