package io.cairn.lineage.parse;

import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import java.util.List;

/** What the name of a call in core SQL stands for. */
interface Callee {
    Expression apply(List<Expression> arguments);

    static Callee of(Effect effect) {
        return arguments -> new Expression.Operation(effect, arguments);
    }

    static Callee lambda(List<String> parameters) {
        return body -> new Expression.Lambda(parameters, new Expression.Operation(Effect.TRANSFORM, body));
    }
}
