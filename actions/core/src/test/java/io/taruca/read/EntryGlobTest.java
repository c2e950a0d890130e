package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class EntryGlobTest {
    @Property(tries = 300)
    void anAdvisedGlobFindsTheDataAndNoNoteWhateverTheNames(
            @ForAll @Size(min = 1, max = 5)
                    Set<
                                    @StringLength(min = 1, max = 4)
                                    @Chars({'a', 'R', '1', '*', '?', '[', ']', '{', '}', ',', '(', '^', '!', '$', ' '})
                                    String>
                            stems) {
        List<String> data = stems.stream().map(stem -> stem + ".txt").toList();
        List<String> all = Stream.concat(data.stream(), Stream.of("README.txt", "doc/notes.txt"))
                .toList();
        String glob = EntryGlob.forDataAmong(all.stream()
                        .<ArchiveEntry>map(path -> ImmutableArchiveEntry.builder()
                                .path(path)
                                .archiveSize(0)
                                .offset(0)
                                .packedSize(0)
                                .size(0)
                                .method(0)
                                .crc(0)
                                .build())
                        .toList())
                .orElseThrow();
        assertThat(all.stream().filter(EntryGlob.matcher(glob))).containsExactlyElementsOf(data);
    }
}
