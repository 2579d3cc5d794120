package io.cairn.ingest.masks;

import io.cairn.connectors.load.ValueException;
import io.cairn.core.schema.LogicalType;
import java.util.function.UnaryOperator;

/**
 * One column's mask, for one run.
 *
 * @param type the type of what it gives
 */
public record Mask(LogicalType type, UnaryOperator<Object> function) {
    /** Masks a value that is not null. Throws {@link ValueException} if it is not of the kind that the mask needs. */
    public Object apply(Object value) {
        return function.apply(value);
    }
}
