package io.taruca.io;

import io.taruca.testing.FileIOContract;

class LocalFileIOTest extends FileIOContract {
    @Override
    protected Location newFolder() {
        return new Location(new LocalFileIO(), dir.toString());
    }
}
