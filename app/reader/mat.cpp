#include "app/reader/mat_check.h"
#include "app/reader/readers.h"
#include "core/io/formats.h"
#include "core/io/stored_type.h"

#include <matio.h>

namespace ffti {
namespace {

constexpr int maxNesting = 8;

using MatFile = std::unique_ptr<mat_t, decltype(&Mat_Close)>;
using MatVariable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

/// matio reports some failures to its log alone.
std::string firstComplaint;

void throwIfComplained(bool failed = false) {
    if (failed || !firstComplaint.empty())
        throw Error("the MAT file is truncated or damaged ({}): save or copy it again",
                    firstComplaint.empty() ? "matio can't read it" : firstComplaint);
}

MatFile openFile(const std::string& path) {
    // Newer versions of matio make the message const.
    Mat_LogInitFunc("", [](int level, auto* message) {
        // An object is passed over, and does no harm to the arrays beside it.
        const bool aboutObject = std::string_view(message).ends_with("is not a supported class");
        if (level <= MATIO_LOG_LEVEL_WARNING && !aboutObject && firstComplaint.empty())
            firstComplaint = message;
    });
    setenv("HDF5_USE_FILE_LOCKING", "FALSE", 1);
    MatFile file(Mat_Open(path.c_str(), MAT_ACC_RDONLY), Mat_Close);
    throwIfComplained(!file);
    return file;
}

/// Calls the function with a zero of the class's C++ type, if it is a numeric one.
template <typename Function>
void withClassType(matio_classes type, Function function) {
    const auto choose = [&](auto... zeros) {
        int candidate = MAT_C_DOUBLE;
        ((type == candidate++ ? function(zeros) : void()), ...);
    };
    choose(double{}, float{}, mat_int8_t{}, mat_uint8_t{}, mat_int16_t{}, mat_uint16_t{}, mat_int32_t{}, mat_uint32_t{},
           mat_int64_t{}, mat_uint64_t{});
}

const char* whyNotNumeric(matio_classes type) {
    if (type == MAT_C_SPARSE)
        return "it is sparse: save full() of it";
    if (type == MAT_C_OBJECT || type == MAT_C_OPAQUE)
        return "it is an object, which is unsupported: save its numbers as an array";
    return "it holds no numbers";
}

Variable describe(const matvar_t& array, const std::string& key) {
    Variable variable{.key = key,
                      .shape = Shape(array.dims, array.dims + (array.dims != nullptr ? array.rank : 0)),
                      .order = Order::ColumnMajor,
                      .vectorsAreMatrices = true,
                      .obstacle = whyNotNumeric(array.class_type)};
    withClassType(array.class_type, [&]<typename T>(T) {
        const char kind = array.isLogical ? 'b' : std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
        const StoredType part{kind, sizeof(T)};
        variable.type = array.isComplex ? complexType(precisionOf(part.elementType())) : part.elementType();
        variable.storedType = kind == 'f' ? nameOf(variable.type) : (array.isComplex ? "complex " : "") + part.name();
        variable.obstacle.clear();
    });
    return variable;
}

using Visitor = std::function<void(const matvar_t&, const Variable&)>;

/// Looks inside structs and cells too, and names what it finds there as MATLAB would: s.x, s(2).x, c{3}.
void visitArrays(matvar_t* array, const std::string& key, const Visitor& visit, int depth = 0) {
    if (array == nullptr)
        return;
    const Variable variable = describe(*array, key);
    const bool isStruct = array->class_type == MAT_C_STRUCT;
    if ((!isStruct && array->class_type != MAT_C_CELL) || depth == maxNesting || array->data == nullptr) {
        visit(*array, variable);
        return;
    }
    const Index count = elementCount(variable.shape);
    for (Index i = 0; i < count; ++i) {
        if (!isStruct)
            visitArrays(Mat_VarGetCell(array, static_cast<int>(i)), fmt::format("{}{{{}}}", key, i + 1), visit,
                        depth + 1);
        for (unsigned field = 0; isStruct && field < Mat_VarGetNumberOfFields(array); ++field)
            visitArrays(Mat_VarGetStructFieldByIndex(array, field, i),
                        fmt::format("{}{}.{}", key, count == 1 ? "" : fmt::format("({})", i + 1),
                                    Mat_VarGetStructFieldnames(array)[field]),
                        visit, depth + 1);
    }
}

std::vector<Variable> listVariables(const std::string& path) {
    const MatFile file = openFile(path);
    std::vector<Variable> variables;
    while (const MatVariable array{Mat_VarReadNextInfo(file.get()), Mat_VarFree}) {
        const auto keep = [&](const matvar_t&, const Variable& variable) { variables.push_back(variable); };
        // matio gives no name for an object of a newer class. Anything else without one is MATLAB's bookkeeping.
        if (array->name != nullptr && *array->name != '\0')
            visitArrays(array.get(), array->name, keep);
        else if (array->class_type == MAT_C_OPAQUE)
            visitArrays(array.get(), "a variable", keep);
    }
    throwIfComplained();
    return variables;
}

void copyValues(const matvar_t& array, Index count, std::byte* values) {
    withClassType(array.class_type, [&]<typename T>(T) {
        throwIfComplained(array.data == nullptr || array.nbytes != count * sizeof(T));
        auto* out = reinterpret_cast<std::conditional_t<std::is_same_v<T, float>, float, double>*>(values);
        std::vector<const void*> parts{array.data};
        if (const auto* split = static_cast<const mat_complex_split_t*>(array.data); array.isComplex)
            parts = {split->Re, split->Im};
        for (Index i = 0; i < count; ++i)
            for (const void* part : parts)
                *out++ = static_cast<std::decay_t<decltype(*out)>>(static_cast<const T*>(part)[i]);
    });
}

Array readVariable(const std::string& path, const Variable& wanted) {
    const MatFile file = openFile(path);
    const std::string outermost = wanted.key.substr(0, wanted.key.find_first_of(".({"));
    const MatVariable array(Mat_VarRead(file.get(), outermost.c_str()), Mat_VarFree);
    const auto values = allocateArray(wanted.shape, wanted.type);
    bool found = false;
    visitArrays(array.get(), outermost, [&](const matvar_t& inner, const Variable& variable) {
        if (variable.key == wanted.key && variable.type == wanted.type && variable.shape == wanted.shape) {
            copyValues(inner, elementCount(wanted.shape), values.get());
            found = true;
        }
    });
    throwIfComplained(!found);
    return {wanted.shape, wanted.type, values};
}

Contents openWithMatio(const std::string& path) {
    const std::vector<Variable> variables = listVariables(path);
    return {variables, [path, variables](std::size_t index) { return readVariable(path, variables[index]); }};
}

/// To matio, an object in a v7.3 file is merely empty. HDF5 knows its class.
void nameObstacles(std::vector<Variable>& variables, Source& source) {
    Contents listed;
    try {
        listed = openHdf5(source);
    } catch (const Error&) {
        // The arrays beside the object can still be read.
        return;
    }
    for (const Variable& known : listed.variables) {
        const auto same = std::ranges::find(variables, known.key, &Variable::key);
        if (same != variables.end() && !same->obstacle.empty() && !known.obstacle.empty())
            same->obstacle = known.obstacle;
    }
}

} // namespace

Contents openMat(Source& source) {
    checkMatIsWhole(source);
    if (!isHdf5(source.peek(0, 1024)))
        return openWithMatio(source.path());

    // matio knows no class in the v7.3 files that Python writes, whose strings are padded otherwise than MATLAB's.
    try {
        Contents contents = openWithMatio(source.path());
        const auto usable = std::ranges::count(contents.variables, "", &Variable::obstacle);
        if (usable > 0 && usable < std::ssize(contents.variables))
            nameObstacles(contents.variables, source);
        if (usable > 0)
            return contents;
    } catch (const Error&) {
        // If the file is damaged, HDF5 says so again below.
    }
    return openHdf5(source);
}

} // namespace ffti
