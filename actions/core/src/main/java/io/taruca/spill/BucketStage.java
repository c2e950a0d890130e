package io.taruca.spill;

import java.util.Collection;
import java.util.Collections;

/** A stage with a job for each of the {@link KeyBuckets}, named as its group is. */
public interface BucketStage<T extends Stage.Result<T>> extends Stage<String, T> {
    @Override
    default Collection<String> groupsOf(String bucket) {
        return Collections.singleton(bucket);
    }
}
