package io.cairn.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FqnTest {
    @Test
    void quotesOnlyThePartsThatNeedIt() {
        assertThat(Fqn.of("pg-1", "Größe", "a.b", "say \"hi\"", ""))
                .hasToString("pg-1.Größe.\"a.b\".\"say \"\"hi\"\"\".\"\"");
    }

    @Test
    void readsPartsWhoseQuotesWereLeftOff() {
        assertThat(Fqn.parse("shop.order lines").parts()).containsExactly("shop", "order lines");
    }

    @ParameterizedTest
    @CsvSource({
        "'',part 1 is empty",
        "a..b,part 2 is empty",
        "a.,part 2 is empty",
        "a.\"b,never closed",
        "\"a\"b,a dot must follow"
    })
    void namesWhatIsWrong(String text, String cause) {
        assertThatThrownBy(() -> Fqn.parse(text))
                .isInstanceOf(CairnException.class)
                .hasMessageContaining(cause);
    }

    @Property(seed = "1")
    void anyPartsSurviveTheTextForm(@ForAll("parts") List<String> parts) {
        assertThat(Fqn.parse(new Fqn(parts).toString()).parts()).isEqualTo(parts);
    }

    @Provide
    Arbitrary<List<String>> parts() {
        return Arbitraries.strings()
                .withChars("aB.\" -_é\n")
                .ofMaxLength(5)
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }
}
