package io.cairn.graphql.paging;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opaque cursors for one field of the schema. Each holds the field's name and an item's key. */
record Cursors(String list) {
    String encode(Object key) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString((prefix() + key).getBytes(StandardCharsets.UTF_8));
    }

    /** Throws {@link CairnException} unless this field gave the cursor out. */
    <K> K decode(String cursor, Function<String, K> parseKey) {
        try {
            String text = new String(Base64.getUrlDecoder().decode(cursor), StandardCharsets.UTF_8);
            if (text.startsWith(prefix())) {
                return parseKey.apply(text.substring(prefix().length()));
            }
        } catch (IllegalArgumentException | CairnException e) {
            throw foreign(e);
        }
        throw foreign(null);
    }

    private String prefix() {
        return list + ":";
    }

    private CairnException foreign(@Nullable Exception cause) {
        return new CairnException(
                ErrorCode.INVALID_ARGUMENT,
                "`after` is not a cursor of `" + list + "`. Pass the endCursor of the page before.",
                cause);
    }
}
