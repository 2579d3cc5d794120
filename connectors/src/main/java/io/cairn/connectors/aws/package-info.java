/** Clients for S3 and Glue that use only what an address gives them. */
@NullMarked
package io.cairn.connectors.aws;

import org.jspecify.annotations.NullMarked;
