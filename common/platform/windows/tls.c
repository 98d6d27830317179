/* By Schannel, which checks the certificate and its name itself. */
#include "platform/native/tls.h"

#include "platform/windows/win32.h"

#include <stdlib.h>

#define SECURITY_WIN32
#include <schannel.h>
#include <security.h>

struct Tls {
    WideText host;
    CredHandle credentials;
    CtxtHandle context;
    bool has_begun, is_open;
};

Tls *tls_create(const char *host) {
    Tls *tls = allocate(1, sizeof *tls);
    tls->host = wide_text(host);
    SCHANNEL_CRED wanted = {.dwVersion = SCHANNEL_CRED_VERSION,
                            .grbitEnabledProtocols = SP_PROT_TLS1_2_CLIENT,
                            .dwFlags = SCH_CRED_AUTO_CRED_VALIDATION | SCH_CRED_NO_DEFAULT_CREDS};
    AcquireCredentialsHandleW(NULL, UNISP_NAME_W, SECPKG_CRED_OUTBOUND, NULL, &wanted, NULL, NULL, &tls->credentials,
                              NULL);
    return tls;
}

void tls_destroy(Tls *tls) {
    if (!tls) { return; }
    if (tls->has_begun) { DeleteSecurityContext(&tls->context); }
    FreeCredentialsHandle(&tls->credentials);
    free(tls);
}

static SecBuffer all_of(struct evbuffer *buffer, ULONG type) {
    return (SecBuffer){(ULONG)evbuffer_get_length(buffer), type, evbuffer_pullup(buffer, -1)};
}

static void drain_all_but_extra(struct evbuffer *buffer, const SecBuffer *parts, size_t count) {
    size_t used = evbuffer_get_length(buffer);
    for (size_t index = 0; index < count; index++) {
        if (parts[index].BufferType == SECBUFFER_EXTRA) { used -= parts[index].cbBuffer; }
    }
    evbuffer_drain(buffer, used);
}

static SECURITY_STATUS shake_hands(Tls *tls, StreamBuffers wire) {
    const ULONG needs = ISC_REQ_ALLOCATE_MEMORY | ISC_REQ_CONFIDENTIALITY | ISC_REQ_REPLAY_DETECT |
                        ISC_REQ_SEQUENCE_DETECT | ISC_REQ_STREAM;
    SecBuffer in[2] = {all_of(wire.in, SECBUFFER_TOKEN)}, out = {.BufferType = SECBUFFER_TOKEN};
    SECURITY_STATUS status =
        InitializeSecurityContextW(&tls->credentials, tls->has_begun ? &tls->context : NULL, tls->host.text, needs, 0,
                                   0, tls->has_begun ? &(SecBufferDesc){SECBUFFER_VERSION, COUNT_OF(in), in} : NULL, 0,
                                   &tls->context, &(SecBufferDesc){SECBUFFER_VERSION, 1, &out}, &(ULONG){0}, NULL);
    if (FAILED(status)) { return status; }
    tls->has_begun = true;
    tls->is_open = status == SEC_E_OK;
    drain_all_but_extra(wire.in, in, COUNT_OF(in));
    if (out.pvBuffer) {
        evbuffer_add(wire.out, out.pvBuffer, out.cbBuffer);
        FreeContextBuffer(out.pvBuffer);
    }
    return SEC_E_OK;
}

static SECURITY_STATUS open_record(Tls *tls, struct evbuffer *from, struct evbuffer *to) {
    SecBuffer parts[4] = {all_of(from, SECBUFFER_DATA)};
    SECURITY_STATUS status =
        DecryptMessage(&tls->context, &(SecBufferDesc){SECBUFFER_VERSION, COUNT_OF(parts), parts}, 0, NULL);
    if (status != SEC_E_OK) { return status; }
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        if (parts[index].BufferType == SECBUFFER_DATA) {
            evbuffer_add(to, parts[index].pvBuffer, parts[index].cbBuffer);
        }
    }
    drain_all_but_extra(from, parts, COUNT_OF(parts));
    return status;
}

static SECURITY_STATUS seal_record(Tls *tls, struct evbuffer *from, struct evbuffer *to) {
    SecPkgContext_StreamSizes sizes = {0};
    QueryContextAttributesW(&tls->context, SECPKG_ATTR_STREAM_SIZES, &sizes);
    ULONG size = (ULONG)MIN(evbuffer_get_length(from), sizes.cbMaximumMessage);
    uint8_t *record = allocate(sizes.cbHeader + size + sizes.cbTrailer, 1);
    evbuffer_remove(from, record + sizes.cbHeader, size);
    SecBuffer parts[4] = {{sizes.cbHeader, SECBUFFER_STREAM_HEADER, record},
                          {size, SECBUFFER_DATA, record + sizes.cbHeader},
                          {sizes.cbTrailer, SECBUFFER_STREAM_TRAILER, record + sizes.cbHeader + size}};
    SECURITY_STATUS status =
        EncryptMessage(&tls->context, 0, &(SecBufferDesc){SECBUFFER_VERSION, COUNT_OF(parts), parts}, 0);
    if (status == SEC_E_OK) { evbuffer_add(to, record, parts[0].cbBuffer + parts[1].cbBuffer + parts[2].cbBuffer); }
    free(record);
    return status;
}

bool tls_pump(Tls *tls, StreamBuffers plain, StreamBuffers wire, Error *error) {
    SECURITY_STATUS status = SEC_E_OK;
    while (status == SEC_E_OK && (!tls->has_begun || evbuffer_get_length(wire.in) > 0)) {
        status = tls->is_open ? open_record(tls, wire.in, plain.in) : shake_hands(tls, wire);
    }
    if (status == SEC_E_INCOMPLETE_MESSAGE) { status = SEC_E_OK; }
    while (status == SEC_E_OK && tls->is_open && evbuffer_get_length(plain.out) > 0) {
        status = seal_record(tls, plain.out, wire.out);
    }
    if (status == SEC_I_CONTEXT_EXPIRED) { return false; }
    return status == SEC_E_OK || error_set(error, "TLS failed: %s", win32_error_text(status));
}
