package io.cairn.pipelines.resources;

import io.cairn.pipelines.format.Place;
import java.util.Map;

/**
 * A valid resource from a file.
 *
 * @param values what was taken out of its document: a secret's entries, or a pipeline's kept variables
 */
record Draft(Resource resource, Map<String, String> values, Place place) {
    /** A secret's file that gives no entries, as an exported one does, says nothing about them. */
    Resource replacing(Resource old) {
        return resource.kind() == ResourceKind.SECRET && values.isEmpty()
                ? new Resource(
                        resource.kind(),
                        resource.name(),
                        resource.document().with(KeptValues.KEYS, old.document().texts(KeptValues.KEYS)),
                        resource.origin(),
                        resource.confined())
                : resource;
    }

    @Override
    public String toString() {
        return resource.label();
    }
}
