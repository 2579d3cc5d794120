package io.cairn.crawler.deep;

import io.cairn.catalog.store.Fingerprint;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.profiler.classify.Classifier;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * The built-in kinds of sensitive data with the user's own.
 *
 * @param digest changes when the user's file or Cairn's release does
 */
record Rules(Classifier classifier, String digest) {
    static Rules read(Path kindsFile) {
        Classifier classifier = Classifier.standard();
        Fingerprint digest = new Fingerprint()
                .add(Classifier.class.getPackage().getImplementationVersion())
                .add(classifier.tags());
        if (!Files.notExists(kindsFile, LinkOption.NOFOLLOW_LINKS)) {
            classifier = classifier.withKindsFrom(kindsFile);
            digest.add(text(kindsFile));
        }
        return new Rules(classifier, digest.toString());
    }

    private static String text(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new CairnException(ErrorCode.INVALID_ARGUMENT, file + " can no longer be read. Crawl again.", e);
        }
    }

    /** All that a dataset's verdicts depend on, apart from its columns and rows. */
    String basisFor(DatasetDefinition dataset) {
        return new Fingerprint().add(digest).addAll(dataset.keys()).toString();
    }
}
