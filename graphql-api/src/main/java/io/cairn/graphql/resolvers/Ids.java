package io.cairn.graphql.resolvers;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;

/** Reads the ids that clients send back. */
final class Ids {
    private Ids() {}

    static long parse(String id) {
        try {
            return Long.parseLong(id);
        } catch (NumberFormatException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "'" + id + "' is not an id. Pass the value of an `id` field.", e);
        }
    }
}
