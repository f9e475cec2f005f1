from cpython.bytearray cimport PyByteArray_FromStringAndSize
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.pystate cimport PyThreadState
from cpython.ref cimport Py_INCREF
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from libc.string cimport memchr, memcmp, memcpy, memset, strcspn, strlen, strstr

include "padded.pxi"  # which setup.py writes

cdef extern from *:
    const bint IS_C "1"  # as COMPILED, but known to the C compiler

cdef extern from "Python.h":
    PyThreadState* release_gil "PyEval_SaveThread"()
    void take_gil "PyEval_RestoreThread"(PyThreadState* thread)
    long long* integers_in "(long long*)PyByteArray_AS_STRING"(bytearray memory)
    int* small_integers_in "(int*)PyByteArray_AS_STRING"(bytearray memory)
    const signed char* signed_bytes_in "(const signed char*)PyBytes_AS_STRING"(bytes memory)
    bint is_ascii "PyUnicode_IS_ASCII"(str text)
    double* floats_in "(double*)PyByteArray_AS_STRING"(bytearray memory)

cdef extern from *:
    """
    static inline void move_items(PyObject* source, PyObject* target) {
        PyListObject *from = (PyListObject*)source, *to = (PyListObject*)target;
        to->ob_item = from->ob_item, to->allocated = from->allocated;
        Py_SET_SIZE(to, Py_SIZE(from));
        from->ob_item = NULL, from->allocated = 0;
        Py_SET_SIZE(from, 0);
    }
    #define fill_from(items, index, source, place) \\
        PyList_SET_ITEM(items, index, Py_NewRef(PyList_GET_ITEM(source, place)))
    #define new_lanes() ((int[32]){0})
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int lowest_bit(unsigned long long bits) {
        unsigned long index;
        _BitScanForward64(&index, bits);
        return index;
    }
    #else
    #define lowest_bit __builtin_ctzll
    #endif
    """
    int lowest_bit(unsigned long long bits) nogil
    int* new_lanes() nogil
    void fill_from(list items, Py_ssize_t index, list source, Py_ssize_t place)
    void move_items(object source, object target)

cdef inline Py_ssize_t find_any(const unsigned char* data, Py_ssize_t index, char* wanted) noexcept:
    return index + strcspn(<const char*>data + index, wanted)

cdef inline Py_ssize_t find_text(const unsigned char* data, Py_ssize_t index, char* wanted) noexcept:
    cdef const char* found = strstr(<const char*>data + index, wanted)
    return found - <const char*>data if found else -1

cdef inline Py_ssize_t find_between(
    const unsigned char* data, Py_ssize_t start, Py_ssize_t end, const char* wanted
) noexcept:
    cdef Py_ssize_t length = strlen(wanted)
    cdef const unsigned char* found
    while start + length <= end:
        found = <const unsigned char*>memchr(data + start, wanted[0], end - length + 1 - start)
        if not found or not memcmp(found, wanted, length):
            return found - data if found else -1
        start = found - data + 1
    return -1

cdef inline void copy_part(
    unsigned char* memory, Py_ssize_t index, const unsigned char* data, Py_ssize_t start,
    Py_ssize_t end,
) noexcept:
    memcpy(memory + index, data + start, end - start)

cdef inline void copy_ascii(unsigned char* memory, Py_ssize_t index, str text) noexcept:
    memcpy(memory + index, PyUnicode_DATA(text), len(text))

cdef inline bytearray new_bytearray(Py_ssize_t length):
    return PyByteArray_FromStringAndSize(NULL, length)

cdef inline new_words(Py_ssize_t count):
    return memoryview(new_bytearray(8 * count)).cast("Q")

cdef inline bytes padded(str text):
    cdef Py_ssize_t index, length = len(text)
    cdef bytes result = PyBytes_FromStringAndSize(NULL, length + 8)
    cdef unsigned char* target = <unsigned char*>result
    cdef const unsigned char* narrow = <const unsigned char*>PyUnicode_DATA(text)
    cdef unsigned char byte
    cdef const unsigned short* wide = <const unsigned short*>narrow
    cdef Py_UCS4 letter
    cdef int kind = PyUnicode_KIND(text)
    if kind == 1:
        for index in range(length):  # This has no branch, so the compiler makes vector code of it.
            byte = narrow[index]
            target[index] = (
                32 if ((byte < 32) & (byte != 10)) | (byte == 0x85) | (byte == 0xA0)
                else 128 if byte > 127 else byte
            )
    else:
        for index in range(length):
            letter = wide[index] if kind == 2 else PyUnicode_READ(4, narrow, index)
            byte = 128 if letter > 127 else <unsigned char>letter
            target[index] = 32 if (byte < 32) & (byte != 10) else byte
        index = find_between(target, 0, length, b"\x80")
        while index >= 0:
            letter = text[index]
            target[index] = 32 if letter.isspace() or letter in "\u200b\ufeff" else 128
            index = find_between(target, index + 1, length, b"\x80")
    memset(target + length, 0, 8)
    return result

cdef inline list new_list(Py_ssize_t length):
    return PyList_New(length)

cdef inline void fill(list items, Py_ssize_t index, item) noexcept:
    Py_INCREF(item)
    PyList_SET_ITEM(items, index, item)
