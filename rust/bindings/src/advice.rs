//! Advice for a likely first guess, such as `survivor(41, k=3)` or `wins(3, 4, 5)`.
//!
//! Parameters that catch a guess would add a fifth to the quickest calls. So PyO3 refuses it, and a
//! wrapper that acts only after a failure has Python word a better error.

#![allow(unsafe_code)]

use std::ffi::CString;
use std::ptr::null_mut;
use std::sync::OnceLock;

use pyo3::ffi::{self, PyCFunctionFastWithKeywords as Function, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyType};

use crate::{Any, Made, package, results};

/// The name and PyO3's code of each wrapped call. C has no closures, so each has a number.
static WRAPPED: [OnceLock<(String, Function)>; 5] = [const { OnceLock::new() }; 5];

/// Wraps a function of the module.
pub fn give_to_function<const NUMBER: usize>(module: &Any<'_>, name: &str) -> PyResult<()> {
    let definition = definition::<NUMBER>(&module.getattr(name)?)?;
    let home = module.getattr("__name__")?;
    // SAFETY: the definition lives for ever, and the result is a new reference or an exception.
    let wrapper = unsafe {
        let wrapper = ffi::PyCFunction_NewEx(definition, module.as_ptr(), home.as_ptr());
        Bound::from_owned_ptr_or_err(module.py(), wrapper)?
    };
    module.setattr(name, wrapper)
}

/// Wraps a method of the class of `instance`.
pub fn give_to_method<const NUMBER: usize>(instance: &Any<'_>, name: &str) -> PyResult<()> {
    let definition = definition::<NUMBER>(&instance.getattr(name)?)?;
    let class: Bound<'_, PyType> = instance.get_type();
    // SAFETY: as above. Python lets only instances of the class reach the method.
    let wrapper = unsafe {
        let wrapper = ffi::PyDescr_NewMethod(class.as_type_ptr(), definition);
        Bound::from_owned_ptr_or_err(class.py(), wrapper)?
    };
    class.setattr(name, wrapper)
}

/// What describes the wrapper to Python: the name, signature and doc of `original`.
fn definition<const NUMBER: usize>(original: &Any<'_>) -> PyResult<*mut ffi::PyMethodDef> {
    const FLAGS: i32 = ffi::METH_FASTCALL | ffi::METH_KEYWORDS;
    let pointer = original.cast::<PyCFunction>()?.as_ptr();
    // SAFETY: it is a live built-in function, and these flags say that its code has this type.
    let code = unsafe {
        assert_eq!(ffi::PyCFunction_GetFlags(pointer), FLAGS);
        let code = ffi::PyCFunction_GetFunction(pointer).expect("a function has code");
        std::mem::transmute::<ffi::PyCFunction, Function>(code)
    };
    let [name, signature, doc] =
        ["__name__", "__text_signature__", "__doc__"].map(|it| original.getattr(it)?.extract());
    let (name, signature, doc): (String, String, String) = (name?, signature?, doc?);
    WRAPPED[NUMBER].get_or_init(|| (name.clone(), code));
    Ok(Box::leak(Box::new(ffi::PyMethodDef {
        ml_doc: CString::new(format!("{name}{signature}\n--\n\n{doc}"))?.into_raw(),
        ml_name: CString::new(name)?.into_raw(),
        ml_meth: ffi::PyMethodDefPointer { PyCFunctionFastWithKeywords: wrapper::<NUMBER> },
        ml_flags: FLAGS,
    })))
}

unsafe extern "C" fn wrapper<const NUMBER: usize>(
    owner: *mut PyObject,
    arguments: *const *mut PyObject,
    count: ffi::Py_ssize_t,
    keywords: *mut PyObject,
) -> *mut PyObject {
    let Some((name, code)) = WRAPPED[NUMBER].get() else { return null_mut() };
    // SAFETY: Python calls this as it would call `code`.
    unsafe {
        let result = code(owner, arguments, count, keywords);
        if result.is_null() {
            reword(name, arguments, count as usize, keywords);
        }
        result
    }
}

/// Replaces the pending error if there is advice. The pointers are those of the call that failed.
#[cold]
unsafe fn reword(
    name: &str,
    arguments: *const *mut PyObject,
    count: usize,
    keywords: *mut PyObject,
) {
    // SAFETY: the thread is attached, and an error is pending.
    if unsafe { ffi::PyErr_ExceptionMatches(ffi::PyExc_TypeError) } == 0 {
        return;
    }
    Python::try_attach(|py| {
        let error = PyErr::fetch(py);
        let advice = || -> Made<'_> {
            // SAFETY: the caller of that call holds `count` arguments, and `at` is below that.
            let argument = |at| unsafe { Bound::from_borrowed_ptr(py, *arguments.add(at)) };
            // SAFETY: it holds the keywords too, or the pointer is null.
            let keywords = unsafe { Bound::from_borrowed_ptr_or_opt(py, keywords) };
            let given = results::tuple(py, count, &mut |at| Ok(argument(at)))?;
            let keywords = results::or_none(py, keywords.map(Ok))?;
            package::ADVICE.call(py, &[&results::text(py, name)?, &given, &keywords])
        };
        let better = advice().map(|it| (!it.is_none()).then(|| PyErr::from_value(it)));
        better.unwrap_or_else(Some).unwrap_or(error).restore(py);
    });
}
