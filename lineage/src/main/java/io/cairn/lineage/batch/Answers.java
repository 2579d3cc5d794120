package io.cairn.lineage.batch;

import io.cairn.lineage.LineageBatch.Summary;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/** A run of answer lines, and their count. */
final class Answers {
    private final StringBuilder text;
    private long lines;
    private long partial;
    private long errors;

    Answers(int expectedLength) {
        this.text = new StringBuilder(expectedLength);
    }

    /** Fills in a form. An id that is not text is given as its JSON. */
    void add(AnswerForm form, @Nullable String id, boolean idIsText, IntFunction<String> expressions) {
        List<String> pieces = form.pieces();
        text.append("{\"id\":");
        if (id != null && idIsText) {
            quote(id);
        } else {
            text.append(id);
        }
        text.append(pieces.get(0));
        for (int gap = 1; gap < pieces.size(); gap++) {
            quote(expressions.apply(gap - 1));
            text.append(pieces.get(gap));
        }
        lines++;
        errors += form.failed() ? 1 : 0;
        partial += form.partial() && !form.failed() ? 1 : 0;
    }

    String text() {
        return text.toString();
    }

    Summary addedTo(Summary before) {
        return new Summary(before.answers() + lines, before.partial() + partial, before.errors() + errors);
    }

    private void quote(String value) {
        text.append('"');
        if (needsEscapes(value)) {
            JsonStringEncoder.getInstance().quoteAsString(value, text);
        } else {
            text.append(value);
        }
        text.append('"');
    }

    private static boolean needsEscapes(String value) {
        for (int index = 0; index < value.length(); index++) {
            char character = value.charAt(index);
            if (character < ' ' || character == '"' || character == '\\') {
                return true;
            }
        }
        return false;
    }
}
