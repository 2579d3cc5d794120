package io.cairn.services.impact;

import io.cairn.catalog.model.Asset;
import java.util.List;

/**
 * Everything known to be downstream of a table or column, nearest first, and the reasons why there may be more.
 */
public record Impact(Asset subject, List<Affected> affected, List<BlindSpot> blindSpots) {}
