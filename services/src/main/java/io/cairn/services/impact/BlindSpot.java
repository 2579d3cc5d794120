package io.cairn.services.impact;

import io.cairn.core.Fqn;
import java.util.List;

/**
 * A reason why more may be affected than is known.
 *
 * @param datasets the first few datasets concerned, where they can be named
 */
public record BlindSpot(String source, String reason, List<Fqn> datasets) {}
