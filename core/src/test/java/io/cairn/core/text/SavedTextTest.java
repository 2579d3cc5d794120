package io.cairn.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedTextTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsTheSameWithOrWithoutAMark(String charset) throws IOException {
        for (String saved : List.of("select 'é'", "\uFEFFselect 'é'")) {
            assertThat(SavedText.reader(new ByteArrayInputStream(saved.getBytes(charset)))
                            .lines())
                    .containsExactly("select 'é'");
        }
        assertThat(SavedText.reader(InputStream.nullInputStream()).lines()).isEmpty();
    }
}
