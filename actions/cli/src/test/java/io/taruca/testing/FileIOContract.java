package io.taruca.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.io.AtomicFileIO;
import io.taruca.io.Location;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@link AtomicFileIO} promises on every file system. */
public abstract class FileIOContract {
    @TempDir
    protected Path dir;

    private Location folder;

    /** A folder that no other test has. It need not exist. */
    protected abstract Location newFolder() throws IOException;

    @BeforeEach
    protected void makeFolder() throws IOException {
        folder = newFolder().makeFolders();
    }

    private Location file(String path, String text) throws IOException {
        Location file = folder.child(path);
        file.parent().makeFolders();
        file.writeText(text);
        return file;
    }

    @Test
    protected void whatIsMissingHasNoInfoAndNoEntriesAndCannotBeOpened() throws IOException {
        Location missing = folder.child("missing");
        assertThat(missing.info()).isEmpty();
        assertThat(missing.list()).isEmpty();
        missing.delete();
        assertThat(missing.deleteIfEmpty()).isFalse();
        assertThatThrownBy(missing::open).isInstanceOfAny(FileNotFoundException.class, NoSuchFileException.class);
    }

    @Test
    protected void namesArePlainTextAndAFileIsReadFromAnyOffset() throws IOException {
        Location file = file("a b/%2F*[x]{y}#?.txt", "0123456789");
        assertThat(file.parent().list()).singleElement().satisfies(entry -> {
            assertThat(entry.name()).isEqualTo(file.name());
            assertThat(entry.size()).isEqualTo(10);
            assertThat(entry.folder()).isFalse();
        });
        assertThat(file.list()).isEmpty();
        try (InputStream in = file.open(7)) {
            assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo("789");
        }
        assertThat(file.identity()).isNotEqualTo(file("other", "0123456789").identity());
    }

    @Test
    protected void creatingNeverOverwritesAndNeverMakesAParent() throws IOException {
        Location file = file("file", "first");
        assertThatIOException().isThrownBy(() -> file.create().close());
        assertThatIOException().isThrownBy(() -> file.writeText("second"));
        assertThat(file.readText()).isEqualTo("first");
        Location orphan = folder.child("gone/child");
        assertThatIOException().isThrownBy(() -> orphan.create().close());
        assertThatIOException().isThrownBy(() -> orphan.writeText(""));
        assertThatIOException().isThrownBy(orphan::makeFolder);
        assertThatIOException().isThrownBy(() -> file.renameTo(orphan));
        assertThatIOException().isThrownBy(() -> file.replace(orphan));
        assertThat(orphan.parent().exists()).isFalse();
    }

    @Test
    protected void aRenameMovesAWholeFolderButNeverOntoOrIntoAnother() throws IOException {
        Location from = file("from/deep/file", "text").parent().parent();
        assertThatIOException()
                .isThrownBy(() -> from.renameTo(folder.child("empty").makeFolder()));
        assertThatIOException().isThrownBy(() -> from.renameTo(file("taken", "")));
        assertThatIOException().isThrownBy(() -> folder.child("missing").renameTo(folder.child("to")));
        from.renameTo(folder.child("to"));
        assertThat(folder.fileSizes()).isEqualTo(Map.of("/taken", 0L, "/to/deep/file", 4L));
    }

    @Test
    protected void aReplaceWorksWithOrWithoutAnEarlierFile() throws IOException {
        Location target = folder.child("target");
        file("draft", "first").replace(target);
        file("draft", "second").replace(target);
        assertThat(target.readText()).isEqualTo("second");
        assertThat(folder.list()).hasSize(1);
    }

    @Test
    protected void onlyAnEmptyFolderIsDeletedIfEmpty() throws IOException {
        Location file = file("full/file", "");
        assertThat(file.deleteIfEmpty()).isFalse();
        assertThat(file.parent().deleteIfEmpty()).isFalse();
        assertThat(folder.child("empty").makeFolder().deleteIfEmpty()).isTrue();
        file.parent().delete();
        assertThat(folder.list()).isEmpty();
    }

    @Test
    protected void aLockHasOneHolderUntilItIsClosed() throws IOException {
        Location file = file("lock", "");
        Closeable held = file.lock(Duration.ZERO, message -> {});
        assertThatThrownBy(() -> file.lock(Duration.ZERO, message -> {})).hasMessageStartingWith("LOCK_TIMEOUT");
        held.close();
        file.lock(Duration.ofSeconds(10), message -> {}).close();
    }
}
