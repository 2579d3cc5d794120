package io.cairn.services;

import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.pipelines.resources.Endpoint;
import io.cairn.pipelines.resources.KeptValues;

/** An address that has just been connected to. Only such an address is registered, so a mistake changes nothing. */
public final class ReachableSource {
    private final Address typed;
    private final Endpoint endpoint;

    private ReachableSource(Address typed, Endpoint endpoint) {
        this.typed = typed;
        this.endpoint = endpoint;
    }

    /** For an address that names no depot. Throws {@link CairnException} with the cause if the source cannot be listed. */
    public static ReachableSource connect(Address typed) {
        return connect(typed, Endpoint.direct(typed));
    }

    static ReachableSource connect(Address typed, Endpoint endpoint) {
        endpoint.connector().open(endpoint.address()).close();
        return new ReachableSource(typed, endpoint);
    }

    Endpoint endpoint() {
        return endpoint;
    }

    /** As a pipeline file would have it. */
    String addressText() {
        return endpoint.depot() == null ? KeptValues.withSecrets(endpoint.address()) : typed.toString();
    }
}
