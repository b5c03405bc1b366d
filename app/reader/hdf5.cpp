#include "app/reader/readers.h"
#include "core/io/stored_type.h"

#include <QByteArray>

#include <hdf5.h>

#include <climits>
#include <set>
#include <utility>

namespace ffti {
namespace {

constexpr int maxNesting = 64;

/// The library's most specific complaint.
std::string lastError() {
    std::string message = "no reason given";
    const auto keep = [](unsigned, const H5E_error2_t* error, void* kept) {
        if (error->desc != nullptr)
            *static_cast<std::string*>(kept) = error->desc;
        return herr_t{0};
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, keep, &message);
    return message;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string tooNew(const std::string& reason) {
    return fmt::format("it is in a newer format than HDF5 {}.{} supports ({}): save it without libver='latest', and "
                       "complex values as a compound of r and i",
                       H5_VERS_MAJOR, H5_VERS_MINOR, reason);
}

template <typename Result>
Result checked(Result result) {
    if (result >= 0)
        return result;
    const std::string reason = lastError();
    if (contains(reason, "version"))
        throw Error("{}", tooNew(reason));
    throw Error("HDF5 can't read the file ({}): save or copy it again", reason);
}

class Handle {
public:
    explicit Handle(hid_t id) : id_(checked(id)) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { H5Idec_ref(id_); }

    operator hid_t() const { return id_; }

private:
    hid_t id_;
};

Handle openFile(const std::string& path) {
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    const Handle access(H5Pcreate(H5P_FILE_ACCESS));
    // A lock would make the user's program fail when it rewrites a file that is being watched.
    H5Pset_file_locking(access, false, true);
    return Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
}

std::optional<StoredType> realTypeOf(hid_t type) {
    const auto bytes = static_cast<int>(H5Tget_size(type));
    switch (H5Tget_class(type)) {
    case H5T_INTEGER:
        return StoredType{H5Tget_sign(type) == H5T_SGN_NONE ? 'u' : 'i', bytes};
    case H5T_FLOAT:
        return StoredType{'f', bytes};
    case H5T_ENUM: // h5py's bool
        return bytes == 1 && H5Tget_nmembers(type) == 2 ? std::optional(StoredType{'b', 1}) : std::nullopt;
    default:
        return std::nullopt;
    }
}

/// The file's own names for the real and the imaginary part: reading with any others succeeds and fills in nothing.
std::optional<std::array<std::string, 2>> partNames(hid_t type) {
    if (H5Tget_class(type) != H5T_COMPOUND || H5Tget_nmembers(type) != 2)
        return std::nullopt;
    std::array<std::string, 2> names;
    for (const unsigned member : {0U, 1U}) {
        const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(type, member), H5free_memory);
        if (!name || !realTypeOf(Handle(H5Tget_member_type(type, member))))
            return std::nullopt;
        const QByteArray lower = QByteArray(name.get()).toLower();
        // x and y are the members of CUDA's complex types.
        if (lower == "r" || lower == "re" || lower == "real" || lower == "x")
            names[0] = name.get();
        if (lower == "i" || lower == "im" || lower == "imag" || lower == "imaginary" || lower == "y")
            names[1] = name.get();
    }
    return names[0].empty() || names[1].empty() ? std::nullopt : std::optional(names);
}

void describeType(hid_t dataset, Variable& variable) {
    const Handle type(H5Dget_type(dataset));
    if (partNames(type)) {
        const StoredType part = realTypeOf(Handle(H5Tget_member_type(type, 0))).value();
        const bool isUniform = part == realTypeOf(Handle(H5Tget_member_type(type, 1)));
        variable.type = complexType(isUniform ? precisionOf(part.elementType()) : Precision::Double);
        variable.storedType = part.kind == 'f' ? StoredType{'c', 2 * part.bytes}.name() : "complex " + part.name();
    } else if (const auto real = realTypeOf(type)) {
        variable.type = real->elementType();
        variable.storedType = real->name();
    } else {
        variable.obstacle = H5Tget_class(type) == H5T_COMPOUND
                                ? "its members aren't a real and an imaginary part: name them r and i"
                                : "it holds no numbers";
    }
}

bool hasAttribute(hid_t file, const std::string& object, const char* name) {
    return H5Aexists_by_name(file, object.c_str(), name, H5P_DEFAULT) > 0;
}

/// Empty for an object that MATLAB didn't write.
std::string matlabClassOf(hid_t object) {
    if (!hasAttribute(object, ".", "MATLAB_class"))
        return {};
    const Handle attribute(H5Aopen(object, "MATLAB_class", H5P_DEFAULT));
    const Handle type(H5Aget_type(attribute));
    if (H5Tget_class(type) != H5T_STRING || H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1)
        return "unknown";
    if (H5Tis_variable_str(type) > 0) {
        char* text = nullptr;
        checked(H5Aread(attribute, type, static_cast<void*>(&text)));
        const std::unique_ptr<char, decltype(&H5free_memory)> owned(text, H5free_memory);
        return owned ? owned.get() : "unknown";
    }
    std::vector<char> name(H5Tget_size(type) + 1);
    checked(H5Aread(attribute, type, name.data()));
    return QByteArray(name.data()).trimmed().toStdString();
}

/// MATLAB stores text, objects and sparse matrices as integers that are no array of the user's.
std::string matlabObstacle(hid_t object) {
    if (hasAttribute(object, ".", "MATLAB_sparse"))
        return "it is sparse: save full() of it";
    const std::string name = matlabClassOf(object);
    if (name.empty() || name == "struct" || name == "double" || name == "single" || name == "logical" ||
        name.starts_with("int") || name.starts_with("uint"))
        return {};
    return name == "char" ? "it holds no numbers"
                          : fmt::format("its class, {}, is unsupported: save its numbers as an array", name);
}

std::string missingFilter(hid_t dataset) {
    const Handle properties(H5Dget_create_plist(dataset));
    for (int i = 0; i < H5Pget_nfilters(properties); ++i) {
        std::array<char, 40> name{};
        const H5Z_filter_t filter =
            H5Pget_filter2(properties, i, nullptr, nullptr, nullptr, name.size() - 1, name.data(), nullptr);
        if (H5Zfilter_avail(filter) <= 0)
            return fmt::format("its compression (filter {} {}) is unsupported: save it with gzip", filter, name.data());
    }
    return {};
}

/// The library fills in zeros for the parts of a virtual dataset that it can't find.
std::string missingSource(hid_t dataset) {
    const Handle properties(H5Dget_create_plist(dataset));
    std::size_t count = 0;
    if (H5Pget_layout(properties) == H5D_VIRTUAL)
        checked(H5Pget_virtual_count(properties, &count));
    for (std::size_t i = 0; i < count; ++i) {
        std::array<char, PATH_MAX> own{};
        std::array<char, PATH_MAX> file{};
        std::array<char, PATH_MAX> name{};
        checked(H5Fget_name(dataset, own.data(), own.size() - 1));
        checked(H5Pget_virtual_filename(properties, i, file.data(), file.size() - 1));
        checked(H5Pget_virtual_dsetname(properties, i, name.data(), name.size() - 1));
        const std::filesystem::path given = file.data();
        const auto holdsIt = [&](const std::filesystem::path& path) {
            return H5Fis_hdf5(path.c_str()) > 0 && H5Oexists_by_name(openFile(path), name.data(), H5P_DEFAULT) > 0;
        };
        const std::filesystem::path folder = std::filesystem::path(own.data()).parent_path();
        // A name with %b stands for as many sources as there are.
        if (contains(file.data(), "%b") || contains(name.data(), "%b"))
            continue;
        if (given == "." ? !holdsIt(own.data()) : !holdsIt(folder / given) && !holdsIt(folder / given.filename()))
            return fmt::format("it is virtual, and its source {}:{} can't be opened: put that file beside this one",
                               file.data(), name.data());
    }
    return {};
}

/// Octave stores text and sparse matrices as integers too, and names the type beside the value.
std::string octaveObstacle(hid_t file, const std::string& group) {
    if (H5Lexists(file, (group + "/type").c_str(), H5P_DEFAULT) <= 0)
        return {};
    const Handle dataset(H5Dopen2(file, (group + "/type").c_str(), H5P_DEFAULT));
    const Handle type(H5Dget_type(dataset));
    std::array<char, 64> name{};
    if (H5Tget_size(type) >= name.size() || H5Sget_simple_extent_npoints(Handle(H5Dget_space(dataset))) != 1 ||
        H5Tis_variable_str(type) != 0)
        return {};
    checked(H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, name.data()));
    if (contains(name.data(), "sparse"))
        return "it is sparse: save full() of it";
    return contains(name.data(), "string") ? "it holds no numbers" : "";
}

/// Octave keeps each variable as the dataset "value" in a group, and each field of a struct likewise.
std::string octaveName(const std::string& path) {
    return QByteArray::fromStdString(path + '/').replace("/value/", "/").chopped(1).toStdString();
}

void describeDataset(hid_t dataset, bool isReversed, Variable& variable) {
    describeType(dataset, variable);
    if (variable.obstacle.empty())
        variable.obstacle = missingFilter(dataset);
    if (variable.obstacle.empty())
        variable.obstacle = missingSource(dataset);
    const Handle space(H5Dget_space(dataset));
    std::array<hsize_t, H5S_MAX_RANK> lengths{};
    const int rank = checked(H5Sget_simple_extent_dims(space, lengths.data(), nullptr));
    variable.shape.assign(lengths.begin(), lengths.begin() + rank);
    if (H5Sget_simple_extent_type(space) == H5S_NULL || hasAttribute(dataset, ".", "MATLAB_empty") ||
        hasAttribute(dataset, ".", "OCTAVE_EMPTY_MATRIX"))
        variable.shape = {0};
    if (isReversed) {
        std::ranges::reverse(variable.shape);
        variable.order = Order::ColumnMajor;
    } else if (rank > 1) {
        variable.mayBeReversed = true;
    }
}

/// Finds every dataset under each of its names, following links.
class Walk {
public:
    Walk(hid_t file, bool fromJulia) : file_(file), fromJulia_(fromJulia) {
        isNew("/");
        visitGroup("", false);
        // Links come last, so that a dataset is listed under its own name. Those that they lead to are not followed.
        for (const std::string& link : std::exchange(links_, {}))
            visit(link, true);
    }

    std::vector<Variable> variables;
    std::vector<std::string> paths;

private:
    bool isNew(const std::string& path) {
        H5G_stat_t object{};
        H5Gget_objinfo(file_, path.c_str(), true, &object);
        return seen_.insert({object.fileno[0], object.objno[0]}).second;
    }

    void visitGroup(const std::string& prefix, bool linked) {
        std::vector<std::string> names;
        const auto collect = [](hid_t, const char* name, void* kept) {
            static_cast<std::vector<std::string>*>(kept)->emplace_back(name);
            return herr_t{0};
        };
        checked(H5Giterate(file_, prefix.empty() ? "/" : prefix.c_str(), nullptr, collect, &names));
        std::ranges::sort(names);
        for (const std::string& name : names) {
            const std::string path = prefix + name;
            H5L_info_t link{};
            checked(H5Lget_info(file_, path.c_str(), &link, H5P_DEFAULT));
            if (link.type != H5L_TYPE_HARD)
                links_.push_back(path);
            else if (!path.starts_with('#') && path != "_types")
                visit(path, linked);
        }
    }

    static std::string parentOf(const std::string& path) {
        return contains(path, "/") ? path.substr(0, path.rfind('/')) : ".";
    }
    bool isOctaveVariable(const std::string& path) const { return hasAttribute(file_, path, "OCTAVE_NEW_FORMAT"); }

    void visit(const std::string& path, bool linked) {
        const std::string parent = parentOf(path);
        const bool fromOctave = isOctaveVariable(parent);
        if (fromOctave && !path.ends_with("/value"))
            return;
        Variable variable{.key = fromOctave ? octaveName(path) : path};
        const hid_t opened = H5Oopen(file_, path.c_str(), H5P_DEFAULT);
        if (opened < 0) {
            variable.obstacle = whyNotOpened(path);
            return add(path, variable);
        }
        const Handle object(opened);
        const bool fromMatlab = hasAttribute(object, ".", "MATLAB_class");
        if (fromMatlab)
            std::ranges::replace(variable.key, '/', '.');
        // Beside the elements of a cell array, Octave keeps its dimensions.
        if (H5Iget_type(object) == H5I_DATASET && parent.ends_with("/value") && isOctaveVariable(parentOf(parent)))
            return;
        variable.obstacle = fromOctave ? octaveObstacle(file_, parent) : matlabObstacle(object);
        variable.isAlias = !isNew(path);
        variable.vectorsAreMatrices = fromOctave || fromMatlab;
        if (!variable.obstacle.empty()) {
            add(path, variable);
        } else if (H5Iget_type(object) == H5I_DATASET) {
            describeDataset(object, fromJulia_ || fromOctave || fromMatlab, variable);
            add(path, variable);
        } else if (H5Iget_type(object) == H5I_GROUP && (linked || !variable.isAlias) &&
                   std::ranges::count(path, '/') < maxNesting) {
            visitGroup(path + '/', linked && !variable.isAlias);
        }
    }

    std::string whyNotOpened(const std::string& path) const {
        const std::string reason = lastError();
        H5L_info_t link{};
        H5Lget_info(file_, path.c_str(), &link, H5P_DEFAULT);
        if (contains(reason, "version") || contains(reason, "class"))
            return tooNew(reason);
        if (link.type == H5L_TYPE_EXTERNAL)
            return "it is a link into another file, which can't be opened: put that file beside this one";
        if (link.type == H5L_TYPE_SOFT)
            return "it is a link to something that the file doesn't hold";
        return fmt::format("it is damaged ({}): save or copy the file again", reason);
    }

    void add(const std::string& path, const Variable& variable) {
        paths.push_back(path);
        variables.push_back(variable);
    }

    hid_t file_;
    bool fromJulia_;
    std::vector<std::string> links_;
    std::set<std::pair<unsigned long, unsigned long>> seen_;
};

Array readDataset(hid_t file, const std::string& path, const Variable& variable) {
    const Handle dataset(H5Dopen2(file, path.c_str(), H5P_DEFAULT));
    const auto values = allocateArray(variable.shape, variable.type);
    const ElementType type = variable.type;
    const hid_t part = precisionOf(type) == Precision::Single ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
    const Handle wanted(isComplex(type) ? H5Tcreate(H5T_COMPOUND, bytesOf(type)) : H5Tcopy(part));
    if (const auto names = partNames(Handle(H5Dget_type(dataset)))) {
        checked(H5Tinsert(wanted, (*names)[0].c_str(), 0, part));
        checked(H5Tinsert(wanted, (*names)[1].c_str(), bytesOf(type) / 2, part));
    }
    if (H5Sget_simple_extent_npoints(Handle(H5Dget_space(dataset))) != elementCount(variable.shape))
        throw Error("the file changed while it was being read: try again");
    if (H5Dread(dataset, wanted, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.get()) < 0)
        throw Error("{} is damaged ({}): save or copy the file again", path, lastError());
    return {variable.shape, type, values};
}

} // namespace

Contents openHdf5(Source& source) {
    const std::string start = source.peek(0, 64);
    const bool fromJulia = start.starts_with("HDF5-based Julia") || start.starts_with("Julia data file");
    const std::string path = source.path();
    const Walk walk(openFile(path), fromJulia);
    return {walk.variables, [path, paths = walk.paths, variables = walk.variables](std::size_t index) {
                return readDataset(openFile(path), paths[index], variables[index]);
            }};
}

} // namespace ffti
