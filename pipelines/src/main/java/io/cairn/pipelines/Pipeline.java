package io.cairn.pipelines;

/** One version of a pipeline. */
public record Pipeline(long id, String name, long sourceId, int version, CrawlSpecification specification) {}
