/** The import of dbt projects. */
@NullMarked
package io.cairn.services.dbt;

import org.jspecify.annotations.NullMarked;
