package io.cairn.lineage.tree;

import io.cairn.lineage.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An output expression. It has several aliases when a generator yields several columns. */
public record SelectItem(
        Expression expression,
        List<String> aliases,
        @Nullable Span span) {
    public static SelectItem of(Expression expression) {
        return new SelectItem(expression, List.of(), null);
    }

    public static SelectItem star(String... qualifier) {
        return of(Expression.Star.of(List.of(qualifier)));
    }
}
