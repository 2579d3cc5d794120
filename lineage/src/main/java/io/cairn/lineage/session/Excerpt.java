package io.cairn.lineage.session;

import io.cairn.lineage.ExpressionText;
import io.cairn.lineage.text.Span;
import io.cairn.lineage.text.SqlText;
import org.jspecify.annotations.Nullable;

/** An expression of a statement. A column that only a star has passed on has no span, and shows as its name. */
public record Excerpt(SqlText text, @Nullable Span span, String bareName) implements ExpressionText {
    @Override
    public String asWritten() {
        return span == null ? bareName : text.asWritten(span);
    }

    @Override
    public String scrubbed() {
        return span == null ? bareName : text.scrubbed(span);
    }

    @Override
    public String toString() {
        return scrubbed();
    }
}
