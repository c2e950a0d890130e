package io.taruca.sandbox.s3;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.blobstore.BlobStore;
import org.gaul.s3proxy.nio2blob.FilesystemNio2BlobStore;

/** An S3 server on loopback. Arguments: work folder, port, access key, secret key, and the buckets to make. */
public final class S3Server {
    private S3Server() {}

    public static void main(String[] args) throws Exception {
        BlobStore store = new FilesystemNio2BlobStore(
                Files.createDirectories(Path.of(args[0], "buckets")).toString());
        List.of(args).subList(4, args.length).forEach(store::createContainer);
        S3Proxy.builder()
                .blobStore(store)
                .endpoint(URI.create("http://127.0.0.1:" + args[1]))
                .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, args[2], args[3])
                .metricsEnabled(false)
                .build()
                .start();
    }
}
