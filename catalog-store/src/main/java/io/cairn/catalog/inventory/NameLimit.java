package io.cairn.catalog.inventory;

import io.cairn.catalog.store.Stored;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.nio.charset.StandardCharsets;

/** The longest name that both stores can index. */
final class NameLimit {
    static final int BYTES = 2000;

    private NameLimit() {}

    static boolean fits(String name) {
        return name.length() <= BYTES / 3 || Stored.text(name).getBytes(StandardCharsets.UTF_8).length <= BYTES;
    }

    static void check(String name) {
        if (!fits(name)) {
            throw new CairnException(ErrorCode.LIMIT_EXCEEDED, "A name may have at most " + BYTES + " bytes.");
        }
    }
}
