/** CSV, JSON Lines and Parquet files, in a local folder or in S3. */
@NullMarked
package io.cairn.connectors.files;

import org.jspecify.annotations.NullMarked;
