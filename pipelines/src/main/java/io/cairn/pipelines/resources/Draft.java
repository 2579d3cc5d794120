package io.cairn.pipelines.resources;

import io.cairn.pipelines.format.Place;
import java.util.Map;

/**
 * A valid resource from a file.
 *
 * @param values what was taken out of its document: a secret's entries, or a pipeline's kept variables
 */
record Draft(Resource resource, Map<String, String> values, Place place) {
    @Override
    public String toString() {
        return resource.label();
    }
}
